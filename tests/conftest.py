import ipaddress
import sys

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
