"""Short-lived access tokens: fetched when needed, shared by a process's threads, renewed when refused."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bots.models import Bot
from bots.outbox.errors import DeliveryError, TemporaryError

RENEW_EARLY_SECONDS = 600

T = TypeVar("T")


class TokenRefused(TemporaryError):
    """Raised by a call whose access token the platform no longer takes."""


class Grant(NamedTuple):
    token: str
    seconds: float


@dataclass
class _Kept:
    credentials: dict[str, Any] = field(default_factory=dict)
    token: str = ""
    renew_at: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


_kept: dict[int, _Kept] = {}


def with_token(bot: Bot, *, grant: Callable[[], Grant], call: Callable[[str], T]) -> T:
    token = _token(bot, grant)
    try:
        return call(token)
    except TokenRefused:
        return call(_token(bot, grant, refused=token))


def _token(bot: Bot, grant: Callable[[], Grant], *, refused: str = "") -> str:
    kept = _kept.setdefault(bot.pk, _Kept())
    with kept.lock:
        if kept.token == refused or kept.credentials != bot.credentials or time.monotonic() >= kept.renew_at:
            try:
                token, seconds = grant()
            except DeliveryError as error:
                # The call itself was not made, and it can be once the secret is mended.
                raise TemporaryError(str(error)) from None
            kept.token, kept.credentials = token, dict(bot.credentials)
            kept.renew_at = time.monotonic() + max(seconds - RENEW_EARLY_SECONDS, seconds / 2)
        return kept.token
