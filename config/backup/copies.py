"""The copy of an embedded site's database that is taken before each migration."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from config.backup.private import private_file
from config.backup.versions import Version

KEPT = 3


def copy_database(*, version: Version) -> Path:
    """One copy a version, so that a migration which fails at every start cannot push out the good copy."""
    folder: Path = settings.DATA_DIR / "before-migrating"
    mark = hashlib.sha256(repr(sorted(version)).encode()).hexdigest()[:8]
    copy = folder / f"{timezone.now():%Y%m%dT%H%M%SZ}-{mark}.sqlite3"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for cut_off in folder.glob(".*.part*"):
            cut_off.unlink()
        with private_file(copy) as draft, connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
    except (OSError, DatabaseError) as error:
        raise CommandError(
            f"Nothing was migrated: cannot copy the database to {folder} first: {error}."
        ) from None
    earlier = sorted(set(folder.glob("????????T??????Z-????????.sqlite3")) - {copy}, reverse=True)
    kept = [other for other in earlier if not other.stem.endswith(mark)][: KEPT - 1]
    for other in set(earlier) - set(kept):
        other.unlink()
    return copy
