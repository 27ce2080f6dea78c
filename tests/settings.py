"""The product's settings on a throwaway data folder: SQLite, or PostgreSQL with TEST_DATABASE_URL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="groupdesk-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(
    GROUPDESK_DATA_DIR=_folder,
    GROUPDESK_TIME_ZONE="Asia/Shanghai",
    GROUPDESK_URL="http://testserver",
    GROUPDESK_FETCH_ALLOW="",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL="",
)

from tests.support.site_settings import *  # noqa: E402, F403
from tests.support.site_settings import DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # a file, so that threads share it

WHITENOISE_AUTOREFRESH = True  # every test client would scan the static folders anew
