import ipaddress
import sys

import pytest
from django.db import connection
from hypothesis import settings

pytest_plugins = [
    "tests.fakes.model",
    "tests.support.browser",
    "tests.support.pipeline",
    "tests.support.site",
]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


def stay_on_loopback(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
        if host != "localhost" and not ipaddress.ip_address(host).is_loopback:
            raise RuntimeError(f"a test tried to reach {host}")


sys.addaudithook(stay_on_loopback)


@pytest.fixture(scope="session", autouse=True)
def empty_tables_by_deleting():
    """PostgreSQL's TRUNCATE makes new files for every table and index, which costs a second a test."""

    def sql_flush(operations, style, tables, **options):
        return [f"DELETE FROM {operations.quote_name(table)}" for table in tables]

    with pytest.MonkeyPatch.context() as patch:
        if connection.vendor == "postgresql":
            patch.setattr(type(connection.ops), "sql_flush", sql_flush)
        yield
