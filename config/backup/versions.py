"""The version of a site's data is the set of migrations that have been applied to it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

Version = set[tuple[str, str]]


def migration_lock() -> AbstractContextManager[Any]:
    """Any command may migrate an embedded site, and two may start at once."""
    if connection.vendor != "sqlite":
        return nullcontext()
    return FileLock(settings.DATA_DIR / "migrate.lock", is_singleton=True)


def data_version(loader: MigrationLoader) -> Version:
    """Without the migrations of plug-ins that are no longer installed."""
    return {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}


def unknown_migrations(loader: MigrationLoader, version: Iterable[tuple[str, str]]) -> list[str]:
    known = set(loader.disk_migrations).union(*(each.replaces for each in loader.disk_migrations.values()))
    return sorted(f"{app}.{name}" for app, name in version if (app, name) not in known)


def refuse_newer_data(loader: MigrationLoader) -> None:
    if unknown := unknown_migrations(loader, data_version(loader)):
        raise CommandError(
            f"The database is newer than this groupdesk, which lacks the migration {unknown[0]}. "
            "Install the newer version again, or go back to the data from before the upgrade "
            "(see “Going back” in docs/operators/backup.md)."
        )


def check_database() -> None:
    """At the start of a process. One that is down is the process's own to wait for, or to report."""
    with suppress(OperationalError):
        refuse_newer_data(MigrationLoader(connection))
    connection.close()


def is_behind(loader: MigrationLoader) -> bool:
    return not loader.graph.nodes.keys() <= loader.applied_migrations.keys()


def build_tables(version: Version) -> None:
    """Migrate a database without tables exactly that far."""
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    plan: list[tuple[Migration, bool]] = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(newest)
        if (migration.app_label, migration.name) in version
    ]
    executor.migrate(newest, plan)
