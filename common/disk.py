import errno
import sqlite3

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
SQLITE_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRES_NO_ROOM = "53100"


def is_full(error: BaseException) -> bool:
    """Whether a write failed because the disk or a quota is used up."""
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    drivers = error.__cause__
    return (
        getattr(drivers, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(drivers, "sqlstate", None) == POSTGRES_NO_ROOM
    )
