"""The environment, and the data folder that it names."""

import secrets
from pathlib import Path

import environ
from filelock import FileLock, ReadWriteLock
from platformdirs import user_data_path

from config.backup.private import private_file

env = environ.Env()

DATA_DIR = Path(env.str("GROUPDESK_DATA_DIR", "") or user_data_path("groupdesk")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
KEY_FILE = DATA_DIR / "secret_key"
SQLITE_FILE = DATA_DIR / "groupdesk.sqlite3"
NEW_KEY = secrets.token_urlsafe(50)


def key_is_given() -> bool:
    return bool(env.str("GROUPDESK_SECRET_KEY", ""))


def generated_secret_key() -> str:
    """Beside a database, a missing key may be a lost one, so `config.secret_key` decides about it."""
    return stored_key() or (NEW_KEY if SQLITE_FILE.exists() else keep_new_key())


def keep_new_key() -> str:
    """Of two processes that start at once, both get the first one's."""
    with FileLock(DATA_DIR / "secret_key.lock"):
        if not stored_key():
            store_secret_key(NEW_KEY)
    return stored_key()


def stored_key() -> str:
    return KEY_FILE.read_text().strip() if KEY_FILE.exists() else ""


def store_secret_key(key: str) -> None:
    with private_file(KEY_FILE) as draft:
        draft.write_text(key)


def key_lock() -> ReadWriteLock:
    """Shared by the commands that use the generated key. `restore` needs it alone to replace that key."""
    return ReadWriteLock(DATA_DIR / "running.lock")
