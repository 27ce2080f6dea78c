import shutil
import stat
import sys

import pytest

from tests.support.site import ROOT, Site, first_data_folder, postgres_database
from tests.support.stored import database_of, sql, stored_rows

pytestmark = pytest.mark.slow

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('bots', '9999_later', CURRENT_TIMESTAMP)"
)


@pytest.fixture
def stopped(tmp_path):
    with Site(tmp_path) as site:
        shutil.copytree(first_data_folder()[0], tmp_path / "data")
        site.copies = tmp_path / "data" / "before-migrating"
        yield site


def test_the_database_is_copied_before_it_is_migrated_and_three_copies_stay(stopped):
    assert not stopped.copies.exists()  # making the folder had nothing to copy
    rows = stored_rows(database_of(stopped))

    said = stopped.run("migrate", "sessions", "zero").stderr
    (first,) = stopped.copies.iterdir()
    assert str(first) in said
    assert stored_rows(first) == rows
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    ancient = [stopped.copies / f"200{year}0101T000000Z-0000000{year}.sqlite3" for year in (1, 2)]
    for path in [*ancient, stopped.copies / "mine.sqlite3"]:
        path.touch()
    done = stopped.run("token", "crm")
    (second,) = {path for path in stopped.copies.iterdir() if str(path) in done.stderr}
    assert len(done.stdout.split()) == 1
    assert "django_session" in stored_rows(database_of(stopped)).keys() - stored_rows(second).keys()
    assert set(stopped.copies.iterdir()) == {ancient[1], first, second, stopped.copies / "mine.sqlite3"}


def test_a_migration_that_fails_at_every_start_keeps_one_copy(stopped):
    sql(database_of(stopped), "DELETE FROM django_migrations WHERE app = 'sessions'")
    for _ in range(2):
        assert "already exists" in stopped.run("token", "crm", check=False).stderr
    assert len(list(stopped.copies.iterdir())) == 1


def test_nothing_is_migrated_without_its_copy(stopped):
    stopped.copies.touch()
    assert "Nothing was migrated" in stopped.run("migrate", "sessions", "zero", check=False).stderr
    assert "django_session" in stored_rows(database_of(stopped))


def assert_refuses_newer_data(site, *command):
    done = site.run(*command, check=False)
    assert done.returncode == 1
    assert "newer than this groupdesk, which lacks the migration bots.9999_later" in done.stderr
    assert "Traceback" not in done.stderr


def test_code_that_is_older_than_its_data_refuses_to_run(stopped):
    sql(database_of(stopped), FROM_THE_FUTURE)
    for command in [("token", "crm"), ("migrate",), ("backup", "site.backup")]:
        assert_refuses_newer_data(stopped, *command)


def test_it_refuses_on_postgresql_too(tmp_path):
    with postgres_database() as database, Site(tmp_path, DATABASE_URL=database) as site:
        site.python(
            "from django.db import connection; from django.db.migrations.recorder import MigrationRecorder;"
            "MigrationRecorder(connection).record_applied('bots', '9999_later')"
        )
        assert_refuses_newer_data(site, "token", "crm")
        assert "newer than this groupdesk" in site.run("doctor", check=False).stdout
        site.command = [sys.executable, "-m", "celery", "-A", "config"]
        site.environment["PYTHONPATH"] = str(ROOT)
        assert_refuses_newer_data(site, "worker")
