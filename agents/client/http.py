"""One POST on a kept connection, under a deadline for the whole exchange."""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, lru_cache

import httpx

from common.deadlines import Deadline

from .errors import ModelError

CONNECT_SECONDS = 5
MAX_RESPONSE_BYTES = 4 * 1024 * 1024
HEADERS = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "groupdesk"}

_idle_clients: list[httpx.Client] = []
_parsed = lru_cache(httpx.URL)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()  # the costly part of a client


@contextmanager
def _borrowed_client() -> Iterator[httpx.Client]:
    """One kept client a call in flight. Under many threads one pool is slow, and closes sockets in use."""
    try:
        client = _idle_clients.pop()
    except IndexError:
        client = httpx.Client(
            verify=_tls(),
            limits=httpx.Limits(keepalive_expiry=50),
            mounts={"all://127.0.0.1": None, "all://localhost": None},  # never through a proxy
        )
    try:
        yield client
    finally:
        _idle_clients.append(client)


def post(
    url: str, *, content: bytes, headers: dict[str, str], deadline: Deadline
) -> tuple[httpx.Response, bytes]:
    seconds = max(deadline.remaining, 0.001)
    timeout = httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)).as_dict()
    try:
        # Not by the client's `build_request`, which costs as much as the exchange, and would add cookies.
        request = httpx.Request(
            "POST", _parsed(url), content=content, headers=HEADERS | headers, extensions={"timeout": timeout}
        )
        with _borrowed_client() as client, closing(client.send(request, stream=True)) as response:
            timeout["read"] = max(deadline.remaining, 0.001)
            body = _read(response, deadline)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        if not deadline.passed:
            # The text of a local protocol error can quote a header, and so the key.
            cause = f": {error}" if isinstance(error, httpx.NetworkError) else ""
            raise ModelError(f"{type(error).__name__}{cause}", temporary=True) from None
    else:
        if not deadline.passed:
            return response, body
    raise ModelError("No answer within the time limit")


def _read(response: httpx.Response, deadline: Deadline) -> bytes:
    """A busy server may send blank lines for minutes, and each one restarts httpx's own timeout."""
    connection = response.extensions["network_stream"].get_extra_info("socket")
    chunks = response.iter_bytes()
    body = bytearray(next(chunks, b""))
    with ExitStack() as stack:
        if response.headers.get("content-length") != str(response.num_bytes_downloaded):
            watchdog = threading.Timer(deadline.remaining, _hang_up, [connection])
            watchdog.daemon = True
            watchdog.start()
            stack.callback(watchdog.cancel)
        for chunk in chunks:
            body += chunk
            if len(body) > MAX_RESPONSE_BYTES:
                raise ModelError(f"The answer is larger than {MAX_RESPONSE_BYTES} bytes")
    return bytes(body)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
