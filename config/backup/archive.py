"""The file: a ZIP archive with a manifest, the key, the media, and a JSON Lines member for each table."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from pydantic import BaseModel

FORMAT = 1
MANIFEST = "groupdesk.json"
KEY = "secret_key"
MEDIA = "media/"
MAX_NOTE_BYTES = 64 * 1024 * 1024

# What zipfile, zlib and json raise on bytes that are not what was written.
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, TypeError)


class TableEntry(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None


class Manifest(BaseModel):
    format: int = FORMAT
    taken_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]
    files: int
    missing_files: list[str]

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows, {self.files:,} photos and other files, and the secret key"


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


def is_safe(name: str) -> bool:
    """Whether the name stays inside its folder, on any system."""
    parts = set(name.replace("\\", "/").split("/"))
    return name.isprintable() and not PureWindowsPath(name).drive and not parts & {"", ".", ".."}


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except DAMAGE:
        return False


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except DAMAGE:
        raise CommandError(f"{path} is cut off, or is not a groupdesk backup.") from None
    with archive:
        if MANIFEST not in archive.namelist():
            raise CommandError(f"{path} is not a groupdesk backup.")
        for member in archive.infolist():
            if not is_safe(member.filename.removesuffix("/")):
                raise CommandError(f"{path} holds an unsafe path: {member.filename!r}.")
            if member.flag_bits & 1:
                raise CommandError(f"{path} has been given a password. Take it off first.")
        try:
            yield archive, _manifest(archive)
        except DAMAGE as error:
            raise CommandError(f"{path} is damaged: {str(error).splitlines()[0]}") from None


def require(archive: ZipFile, member: str) -> str:
    if member not in archive.NameToInfo:
        raise ValueError(f"it lacks {member}")
    return member


def read_note(archive: ZipFile, member: str) -> str:
    with archive.open(require(archive, member)) as note:
        return note.read(MAX_NOTE_BYTES).decode()


def _manifest(archive: ZipFile) -> Manifest:
    content = json.loads(read_note(archive, MANIFEST))
    if isinstance(content, dict) and content.get("format", FORMAT) > FORMAT:
        raise CommandError("The backup was made by a newer groupdesk. Install that version, or a later one.")
    return Manifest.model_validate(content)
