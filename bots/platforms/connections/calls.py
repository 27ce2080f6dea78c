import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from bots.outbox.errors import TemporaryError, UnknownOutcome
from bots.platforms.payloads import Payload

RESULT_SECONDS = 30


class NotConnected(TemporaryError):
    def __init__(self) -> None:
        super().__init__(_("The bot is not connected."), retry_after=1)


class Calls:
    """Requests over a socket, whose results come back among its events. The reader never waits here."""

    def __init__(self, transmit: Callable[[str], None]) -> None:
        self._transmit = transmit  # raises `NotConnected` if nothing was written
        self._waiting: dict[str, Future[Payload | None]] = {}
        self._ended = False

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def call(self, key: str, frame: dict[str, Any], *, seconds: float = RESULT_SECONDS) -> Payload:
        future = self._waiting[key] = Future()
        try:
            if self._ended:
                raise NotConnected
            self._transmit(json.dumps(frame, ensure_ascii=False))
            result = future.result(seconds)
        except TimeoutError:
            raise UnknownOutcome(_("The platform did not confirm it in time.")) from None
        finally:
            self._waiting.pop(key, None)
        if result is None:
            raise UnknownOutcome(_("The connection ended before the platform confirmed it."))
        return result

    def answer(self, key: str, result: Payload | None) -> None:
        with suppress(KeyError):
            self._waiting.pop(key).set_result(result)

    def end(self) -> None:
        self._ended = True
        for key in list(self._waiting):
            self.answer(key, None)
