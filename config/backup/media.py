"""The photos and other files that rows name, through their storage."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import file_digest
from shutil import copyfileobj
from typing import Any
from zipfile import ZipFile, ZipInfo

from django.core.files import File
from django.core.files.storage import Storage
from django.core.management import CommandError
from django.db.models import FileField
from django.utils import timezone

from config.backup.archive import MEDIA, is_safe, require
from config.backup.tables import Table

Saved = list[tuple[Storage, str]]


def write_media(archive: ZipFile, tables: list[Table]) -> tuple[int, list[str]]:
    """Returns how many files were written, and the names of those that the storage no longer has."""
    written, missing = 0, []
    for storage, name in _named_files(tables):
        if MEDIA + name in archive.NameToInfo:
            continue
        try:
            source = storage.open(name)
        except FileNotFoundError:
            missing.append(name)
            continue
        member = ZipInfo(MEDIA + name, timezone.localtime().timetuple()[:6])  # stored: photos do not compress
        with source, archive.open(member, "w") as target:
            copyfileobj(source, target)
        written += 1
    return written, missing


def restore_media(archive: ZipFile, tables: list[Table], *, missing: set[str], saved: Saved) -> None:
    """A file that is there already stays, as when only the database moves."""
    for storage, name in _named_files(tables):
        if name in missing:
            continue
        with archive.open(require(archive, MEDIA + name)) as source:
            if not storage.exists(name):
                saved.append((storage, name))
                content = File(source)
                content.size = archive.getinfo(MEDIA + name).file_size
                if (other := storage.save(name, content)) != name:
                    saved[-1] = (storage, other)
                    raise CommandError(f"The storage would not keep {name} under that name.")
            elif not _same(source, storage, name):
                raise CommandError(f"The storage has a different file named {name}. Move it away first.")


@contextmanager
def deleted_on_failure() -> Iterator[Saved]:
    saved: Saved = []
    try:
        yield saved
    except BaseException:
        for storage, name in saved:
            if storage.exists(name):
                storage.delete(name)
        raise


def _named_files(tables: list[Table]) -> Iterator[tuple[Storage, str]]:
    for table in tables:
        for column, field in table.fields.items():
            if isinstance(field, FileField):
                with closing(table.values(column)) as names:
                    for name in filter(None, names):
                        if not is_safe(name):
                            raise CommandError(f"{table.name}.{column} holds an unsafe path: {name!r}.")
                        yield field.storage, name


def _same(source: Any, storage: Storage, name: str) -> bool:
    with storage.open(name) as present:
        return file_digest(source, "sha256").digest() == file_digest(present, "sha256").digest()
