"""The environment, and the data folder that it names."""

import secrets
from pathlib import Path

import environ
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("GROUPDESK_DATA_DIR", "") or user_data_path("groupdesk")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def generated_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists():
        with FileLock(DATA_DIR / "secret_key.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.rename(path)
    return path.read_text().strip()
