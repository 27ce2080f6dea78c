import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import close_old_connections

from bots.lanes import drain, wakeups

logger = logging.getLogger(__name__)


class LocalQueue:
    """A queue that only this process drains, so that a wake-up call goes straight to one of its threads."""

    def __init__(self, queue: str, loop: asyncio.AbstractEventLoop, *, threads: int) -> None:
        self._queue, self._loop = queue, loop
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=queue)
        self._calls = threading.Semaphore(threads)  # that wait for a thread; more would find nothing
        self._stopped = False
        wakeups.held_queues[queue] = self.wake

    def wake(self, in_seconds: float = 0) -> None:
        with suppress(RuntimeError):  # it has stopped
            if in_seconds > 0:
                self._loop.call_soon_threadsafe(lambda: self._loop.call_later(in_seconds, self.wake))
            elif self._calls.acquire(blocking=False):
                self._threads.submit(self._drain)

    def stop(self) -> None:
        self._stopped = True
        if wakeups.held_queues.get(self._queue) == self.wake:
            del wakeups.held_queues[self._queue]
        self._threads.shutdown(wait=False)

    def _drain(self) -> None:
        self._calls.release()
        try:
            while not self._stopped and drain.take_turn(self._queue):
                pass
        except Exception:
            logger.exception("queue %s could not be drained", self._queue)
        finally:
            close_old_connections()
