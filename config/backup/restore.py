from io import BufferedReader
from pathlib import Path
from zipfile import ZipFile

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.backup import keys
from config.backup.archive import KEY, Manifest, TableEntry, open_backup, read_note, require, table_member
from config.backup.lines import line_reader
from config.backup.media import deleted_on_failure, restore_media
from config.backup.tables import Table, defer_constraints, tables_at, whole_or_nothing
from config.backup.versions import (
    build_tables,
    data_version,
    migration_lock,
    refuse_newer_data,
    unknown_migrations,
)

BATCH_BYTES = 1024 * 1024


def restore(*, path: Path) -> Manifest:
    """Rebuild the site at the backup's version, all or nothing, and then upgrade it like any other."""
    with migration_lock():
        try:
            with open_backup(path) as (archive, manifest):
                _rebuild(archive, manifest)
        except (CommandError, OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored. {error}") from None
        call_command("migrate", interactive=False, verbosity=0, copy=False)
    return manifest


def _rebuild(archive: ZipFile, manifest: Manifest) -> None:
    loader = MigrationLoader(connection)
    refuse_newer_data(loader)
    present = tables_at(loader, data_version(loader))
    _refuse_unless_empty(present)
    tables = _tables_of(manifest, loader)
    if not (key := read_note(archive, KEY)):
        raise ValueError("its secret key is empty")
    with keys.adopted(key), deleted_on_failure() as saved, whole_or_nothing():
        for table in present:
            table.lock()
        _refuse_unless_empty(present)  # again, now that nobody else can write
        for table in present:
            table.drop()
        _forget_migrations(loader)
        build_tables(set(manifest.migrations))
        defer_constraints()
        for table in tables:
            table.clear()  # of what a migration has put there
        for table in tables:
            _load(archive, table, manifest.tables[table.name])
        restore_media(archive, tables, missing=set(manifest.missing_files), saved=saved)


def _refuse_unless_empty(tables: list[Table]) -> None:
    if used := [table.name for table in tables if table.holds_site_data()]:
        raise CommandError(
            f"This site is not empty: it has rows in {', '.join(used[:3])}{', …' * (len(used) > 3)}. "
            "Name a new folder in GROUPDESK_DATA_DIR, or a new database in DATABASE_URL."
        )


def _tables_of(manifest: Manifest, loader: MigrationLoader) -> list[Table]:
    if unknown := unknown_migrations(loader, manifest.migrations):
        raise CommandError(
            f"The backup was made by a newer groupdesk, or with a plug-in: this one lacks the migration "
            f"{unknown[0]}. Install that version, or a later one."
        )
    tables = tables_at(loader, set(manifest.migrations))
    listed = {name: sorted(entry.columns) for name, entry in manifest.tables.items()}
    if listed != {table.name: sorted(table.fields) for table in tables}:
        raise ValueError("its tables are not those of its migrations")
    return tables


def _forget_migrations(loader: MigrationLoader) -> None:
    recorder = MigrationRecorder(connection)
    if recorder.has_table():
        recorder.migration_qs.filter(app__in=loader.migrated_apps).delete()


def _load(archive: ZipFile, table: Table, entry: TableEntry) -> None:
    read = line_reader([table.fields[column] for column in entry.columns])
    count = 0
    with BufferedReader(archive.open(require(archive, table_member(table.name)))) as member:  # type: ignore[type-var]
        while lines := member.readlines(BATCH_BYTES):
            try:
                table.insert(entry.columns, [read(line) for line in lines])
            except DatabaseError as error:
                rows = f"rows {count + 1} to {count + len(lines)} of {table.name}"
                raise CommandError(f"The database refuses one of {rows}: {error}") from None
            count += len(lines)
    if count != entry.rows:
        raise ValueError(f"{table.name} has {count} rows instead of {entry.rows}")
    if entry.last_id:
        table.count_on_from(entry.last_id)
