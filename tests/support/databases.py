"""Databases for tests: copies of one that was migrated once, and emptied after each test."""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import TransactionTestCase

from tests.support.kept import ROOT, kept_folder, migrations_hash
from tests.support.needs import missing

POSTGRES_URL = os.environ.get("TEST_DATABASE_URL") or "postgres://127.0.0.1/postgres"
FILLED_BY_MIGRATING = {"auth_permission", "django_content_type"}
# Benchmarks and fault runs use the same helpers, and must pay for durability as a real site does.
UNDER_PYTEST = "PYTEST_VERSION" in os.environ


def migrate(folder, url=""):
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "tests.support.site_settings",
        "GROUPDESK_DATA_DIR": str(folder),
        "DATABASE_URL": url,
    }
    command = [sys.executable, ROOT / "manage.py", "migrate"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def migrated_sqlite_file():
    return kept_folder(f"migrated-{migrations_hash()}", migrate) / "groupdesk.sqlite3"


def postgres_url(name):
    return urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()


def postgres_admin():
    try:
        return psycopg.connect(postgres_url("postgres"), autocommit=True, connect_timeout=30)
    except psycopg.OperationalError:
        missing("PostgreSQL does not answer; start it, or set TEST_DATABASE_URL")


def migrated_template():
    name = f"groupdesk_template_{migrations_hash()}"
    with postgres_admin() as admin:
        admin.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
        if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            with postgres_database() as url, tempfile.TemporaryDirectory() as folder:
                migrate(folder, url)
                admin.execute(f"CREATE DATABASE {name} TEMPLATE {urlsplit(url).path[1:]}")
    return name


@contextmanager
def postgres_database(*, migrated=False):
    name = f"groupdesk_test_{uuid.uuid4().hex}"
    with postgres_admin() as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {migrated_template() if migrated else 'template1'}")
        try:
            if UNDER_PYTEST:
                admin.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
            yield postgres_url(name)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def empty_tables():
    """Django's flush truncates, and then works out every permission anew. This takes milliseconds."""
    models = apps.get_models(include_auto_created=True)
    tables = {each._meta.db_table for each in models if each._meta.managed} - FILLED_BY_MIGRATING
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f'DELETE FROM "{table}"')


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Each run, and each of its workers, has a copy of its own."""
    with ExitStack() as stack:
        if settings.DATABASE_URL:
            name = urlsplit(stack.enter_context(postgres_database(migrated=True))).path[1:]
            stack.callback(connection.close_pool)
        else:
            name = str(shutil.copy(migrated_sqlite_file(), settings.DATA_DIR / "test.sqlite3"))
        settings.DATABASES["default"]["NAME"] = connection.settings_dict["NAME"] = name
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: empty_tables())
        yield
