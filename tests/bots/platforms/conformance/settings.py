"""The served site: the product's settings, on the tests' database, with two apps that answer predictably."""

import os

from tests.support.site_settings import *  # noqa: F403
from tests.support.site_settings import CHAT_APPS, DATABASE_URL, DATABASES

CHAT_APPS += [f"tests.bots.platforms.conformance.apps.{name}" for name in ("Echo", "Thread", "Staff")]
if not DATABASE_URL:
    DATABASES["default"]["NAME"] = os.environ["TEST_SQLITE_FILE"]
