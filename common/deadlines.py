"""What every slow call needs: a deadline, and no database connection in hand."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from django.db import connection

IDLE_SECONDS = 5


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


class _Watchdog:
    """One thread for all calls, since starting a timer's own costs half as much as a call."""

    def __init__(self) -> None:
        self.watched: dict[object, tuple[Iterable[socket.socket], Deadline]] = {}
        self.changed = threading.Condition()
        self.next_look = Deadline(IDLE_SECONDS)
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def _watch(self) -> None:
        with self.changed:
            while True:
                for call, (sockets, deadline) in list(self.watched.items()):
                    if deadline.passed:
                        del self.watched[call]
                        _hang_up(sockets)
                left = [deadline.remaining for _, deadline in self.watched.values()]
                self.next_look = Deadline(min(left, default=IDLE_SECONDS))
                self.changed.wait(self.next_look.remaining)


_watchdog = cache(_Watchdog)


def _hang_up(sockets: Iterable[socket.socket]) -> None:
    for each in list(sockets):
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


@contextmanager
def hanging_up(sockets: Iterable[socket.socket], *, at: Deadline) -> Iterator[None]:
    """Shut these down at the deadline, so that a peer that drips bytes cannot stretch a call."""
    watchdog, call = _watchdog(), object()
    with watchdog.changed:
        watchdog.watched[call] = sockets, at
        if at.remaining < watchdog.next_look.remaining:
            watchdog.changed.notify()
    try:
        yield
    finally:
        with watchdog.changed:
            watchdog.watched.pop(call, None)


def release_connection() -> None:
    """Hand a pooled connection back. Inside a caller's transaction, closing it would lose their work."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()


def milliseconds_since(start: float) -> int:
    return round((time.monotonic() - start) * 1000)
