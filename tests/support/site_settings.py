"""The product's settings, less what only costs a test time: waiting for the disk, and slow passwords."""

from config.settings import *  # noqa: F403
from config.settings import DATABASE_URL, DATABASES

if not DATABASE_URL:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["tests.support.passwords.QuickHasher"]
