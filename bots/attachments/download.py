"""Fetches a link that anybody may have written."""

from collections.abc import Mapping
from functools import cache

import httpcore
import httpx
from django.utils.translation import gettext_noop

from bots.attachments.errors import Unavailable
from bots.attachments.network import GuardedBackend, time_limit
from common.http import tls_context

__all__ = ["MAX_BYTES", "TOO_LARGE", "Unavailable", "download"]

DOWNLOAD_SECONDS = 20.0
MAX_BYTES = 20 * 1024 * 1024
MAX_REDIRECTS = 5
REDIRECTS = {301, 302, 303, 307, 308}
HEADERS = {"user-agent": "groupdesk", "accept": "*/*", "accept-encoding": "identity"}

TOO_LARGE = gettext_noop("it is larger than 20 MiB")
BAD_LINK = gettext_noop("its link is not a valid http or https address")
REFUSALS = {
    **dict.fromkeys([401, 403], gettext_noop("its server refused to hand it out")),
    **dict.fromkeys([404, 410], gettext_noop("its server no longer has it")),
}


@cache
def _pool() -> httpcore.ConnectionPool:
    # Below httpx, whose client would keep cookies and obey a proxy that resolves names unchecked.
    return httpcore.ConnectionPool(
        ssl_context=tls_context(),
        max_connections=None,
        max_keepalive_connections=20,
        keepalive_expiry=5,
        network_backend=GuardedBackend(),
    )


def download(url: str, headers: Mapping[str, str] | None = None) -> bytes:
    """The bytes behind `url`, or raise `Unavailable`. `headers` go to the link's own origin only."""
    try:
        with time_limit(DOWNLOAD_SECONDS):
            return _follow(httpx.URL(url), {name.lower(): value for name, value in (headers or {}).items()})
    # The errors' own texts can quote the link or a header.
    except (TimeoutError, httpcore.TimeoutException):
        raise Unavailable(gettext_noop("its server did not send it in time")) from None
    except (httpcore.NetworkError, httpcore.ProtocolError, OSError):
        raise Unavailable(gettext_noop("the connection to its server failed")) from None
    except (httpx.InvalidURL, ValueError, TypeError, OverflowError):
        raise Unavailable(BAD_LINK) from None


def _follow(url: httpx.URL, headers: dict[str, str]) -> bytes:
    first_origin = (url.scheme, url.netloc)
    for _ in range(MAX_REDIRECTS + 1):
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65536:
            raise Unavailable(BAD_LINK)
        if (url.scheme, url.netloc) != first_origin:
            headers = {}
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        sent = {"host": url.netloc.decode(), **HEADERS, **headers}
        with _pool().stream("GET", target, headers=list(sent.items())) as response:
            answered = httpx.Headers(response.headers)
            if response.status not in REDIRECTS or "location" not in answered:
                return _body(response, declared=answered.get("content-length", "0"))
            url = url.join(answered["location"])
    raise Unavailable(gettext_noop("its link redirects too often"))


def _body(response: httpcore.Response, *, declared: str) -> bytes:
    if response.status != 200:
        raise Unavailable(REFUSALS.get(response.status, gettext_noop("its server answered with an error")))
    if declared.isdecimal() and int(declared) > MAX_BYTES:
        raise Unavailable(TOO_LARGE)
    body = bytearray()
    for chunk in response.iter_stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise Unavailable(TOO_LARGE)
    return bytes(body)
