"""The stand-ins, checked by the vendors' SDKs, so that a stand-in and its connector share no mistake."""

import sys


def stay_on_loopback(event, arguments):
    """An SDK that was not told the stand-in's address must not fall back on its own."""
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(arguments[1], tuple)):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        assert host == "127.0.0.1", f"an SDK tried to reach {host}"


sys.addaudithook(stay_on_loopback)
