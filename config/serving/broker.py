"""The embedded broker. Kombu's own in-memory one polls, and every turn would wait for the next poll."""

import threading
from typing import Any

from kombu.transport import memory

_arrived = threading.Event()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)
        _arrived.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        while True:
            _arrived.clear()
            try:
                return super().drain_events(connection, timeout=0)
            except TimeoutError:
                if not _arrived.wait(timeout):
                    raise
