"""Calls to a platform's API. An address may hold a token, so no error here names one."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import httpx
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bots.attachments.download import Delayed, Unavailable, download
from bots.attachments.network import deadline_in
from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError, UnknownOutcome
from bots.platforms.payloads import Payload
from common import http

CALL_SECONDS = 15
LARGEST_ANSWER = 25 * 1024 * 1024

NOT_HANDED_OVER = gettext_noop("the platform did not hand it over")

_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class Answer(http.Answer):
    @cached_property
    def body(self) -> Payload:
        return Payload.parse(self.content)

    def failure(self, reason: str = "") -> DeliveryError:
        """What the status means, where the platform's own codes say no more."""
        unexplained = self.status < 300 and not reason
        reason = reason or _("The platform answered with HTTP %d.") % self.status
        if self.status in (401, 408, 429, 503):
            return TemporaryError(reason, retry_after=self.pause())
        if self.status >= 500 or unexplained:
            return UnknownOutcome(reason)
        return PermanentError(reason)

    def pause(self, header: str = "retry-after") -> float | None:
        return http.asked_pause(self.headers, header)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def refusal(*details: object) -> str:
    """The text of an error, from the platform's own code and words."""
    return _("The platform refused it: %s") % " ".join(map(str, details))


def request(method: str, url: str, *, seconds: float = CALL_SECONDS, **options: Any) -> Answer:
    """Any answer at all, or a `DeliveryError` that says whether the request may have arrived."""
    try:
        answer = http.exchange(
            method, url, deadline=deadline_in(seconds), most_bytes=LARGEST_ANSWER, **options
        )
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise PermanentError(_("The platform's address is not valid.")) from None
    except _NEVER_LEFT as error:
        raise TemporaryError(_("The platform cannot be reached (%s).") % type(error).__name__) from None
    except httpx.HTTPError as error:
        raise UnknownOutcome(_("The platform did not answer (%s).") % type(error).__name__) from None
    return Answer(answer.status, answer.headers, answer.content)


def same_server(url: str, other: str) -> bool:
    """Host and port are the same, and both use TLS or neither does."""
    try:
        first, second = urlsplit(url), urlsplit(other)
    except ValueError:
        return False
    secure = ("https", "wss")
    same_security = (first.scheme in secure) == (second.scheme in secure)
    return bool(first.netloc) and first.netloc.lower() == second.netloc.lower() and same_security


def is_under(url: str, domain: str, *, schemes: Collection[str] = ("https",)) -> bool:
    """Whether it is an HTTPS address of the domain or one below it."""
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return address.scheme in schemes and f".{address.host}".endswith(f".{domain}")


def fetch(
    url: str, *, trusted: str, domains: Collection[str] = (), headers: Mapping[str, str] | None = None
) -> bytes:
    """A file. From the `trusted` server and the platform's own `domains`, it comes the way its API does."""

    def is_own(url: str) -> bool:
        return same_server(url, trusted) or any(
            is_under(url, domain, schemes=("http", "https")) for domain in domains
        )

    return download(url, headers, trusts=is_own)


@contextmanager
def fetching() -> Iterator[None]:
    """Around the calls that lead to a file."""
    try:
        yield
    except PermanentError:
        raise Unavailable(NOT_HANDED_OVER) from None
    except DeliveryError:
        raise Delayed(NOT_HANDED_OVER) from None
