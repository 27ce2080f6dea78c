"""What every slow call needs: a deadline, and no database connection in hand."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import connection


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._at - time.monotonic())

    @property
    def passed(self) -> bool:
        return not self.remaining

    def within(self, seconds: float) -> "Deadline":
        """The earlier of this deadline and `seconds` from now."""
        return Deadline(min(seconds, self.remaining))


@contextmanager
def hanging_up(sockets: Iterable[socket.socket], *, at: Deadline) -> Iterator[None]:
    """Shut these down at the deadline, so that a peer that drips bytes cannot stretch a call."""

    def hang_up() -> None:
        for each in list(sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    watchdog = threading.Timer(at.remaining, hang_up)
    watchdog.daemon = True
    watchdog.start()
    try:
        yield
    finally:
        watchdog.cancel()


def release_connection() -> None:
    """Hand a pooled connection back. Inside a caller's transaction, closing it would lose their work."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()


def milliseconds_since(start: float) -> int:
    return round((time.monotonic() - start) * 1000)
