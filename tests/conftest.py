import ipaddress
import os
import sys

import pytest
from hypothesis import settings

# The tests start many processes, and each would compile the product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest_plugins = [
    "tests.support.browser",
    "tests.support.databases",
    "tests.support.pipeline",
    "tests.support.site",
    "tests.fakes.model",
    "tests.fakes.transcriber",
]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


def stay_on_loopback(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
        if host != "localhost" and not ipaddress.ip_address(host).is_loopback:
            raise RuntimeError(f"a test tried to reach {host}")


sys.addaudithook(stay_on_loopback)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A scaled-out site takes six processes to start, and a story in a browser takes many seconds."""
    for item in items:
        if {"scaled_site", "browser"} & {*item.fixturenames} or "scaled_site" in item.name:
            item.add_marker("slow")
