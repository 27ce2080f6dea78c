from io import TextIOWrapper
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backup.archive import KEY, MANIFEST, Manifest, TableEntry, is_backup, table_member
from config.backup.keys import refuse_wrong_key
from config.backup.lines import to_line
from config.backup.media import write_media
from config.backup.private import private_file
from config.backup.tables import Table, snapshot, tables_at
from config.backup.versions import data_version, refuse_newer_data


def back_up(*, path: Path) -> Manifest:
    """The site as of one moment, at whatever version its data is. It changes nothing, and blocks nobody."""
    try:
        path = path.resolve()
        replaces = path.exists() and not (path.is_file() and path.stat().st_size == 0)
        if replaces and not (path.is_file() and is_backup(path)):
            raise CommandError(f"{path} exists and is not a backup. Name a new file, or an earlier backup.")
        with (
            private_file(path) as draft,
            ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            snapshot(),
        ):
            return _write_site(archive, replaces=replaces)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error}.") from None
    except DatabaseError as error:
        raise CommandError(f"Cannot read the database: {error}") from None


def _write_site(archive: ZipFile, *, replaces: bool) -> Manifest:
    taken_at = timezone.now()
    loader = MigrationLoader(connection)
    refuse_newer_data(loader)
    version = data_version(loader)
    tables = tables_at(loader, version)
    if replaces and not any(table.holds_site_data() for table in tables):
        raise CommandError(
            "This site is empty, so the earlier backup stays. Are GROUPDESK_DATA_DIR and DATABASE_URL right?"
        )
    refuse_wrong_key(tables)
    files, missing = write_media(archive, tables)  # first, as no snapshot keeps a file from being deleted
    manifest = Manifest(
        taken_at=taken_at,
        migrations=sorted(version),
        tables={table.name: _write_table(archive, table) for table in tables},
        files=files,
        missing_files=missing,
    )
    archive.writestr(KEY, settings.SECRET_KEY)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _write_table(archive: ZipFile, table: Table) -> TableEntry:
    count = 0
    member = archive.open(table_member(table.name), "w", force_zip64=True)
    with TextIOWrapper(member, "utf-8", newline="\n") as lines:
        for row in table.rows():
            lines.write(to_line(row))
            count += 1
    return TableEntry(columns=list(table.fields), rows=count, last_id=table.last_id())
