"""Replies that leave by a socket wait in their bot's own queue, which only the socket's holder drains."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import close_old_connections

from bots.lanes import draining, waking

logger = logging.getLogger(__name__)

THREADS = 8  # conversations of one bot that can wait for the platform at once
RESUBSCRIBE_SECONDS = 2


class Sender:
    def __init__(self, queue: str, loop: asyncio.AbstractEventLoop) -> None:
        self._queue, self._loop = queue, loop
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix=queue)
        self._called = threading.Lock()  # held while a call waits for a thread; one is enough
        self._stopped = False
        self._subscription = None
        if not settings.EMBEDDED:
            self._subscription = asyncio.run_coroutine_threadsafe(self._hear_other_processes(), loop)
        waking.held_queues[queue] = self.wake
        self.wake()

    def wake(self, in_seconds: float = 0) -> None:
        with suppress(RuntimeError):  # it has stopped
            if in_seconds > 0:
                self._loop.call_soon_threadsafe(lambda: self._loop.call_later(in_seconds, self.wake))
            elif self._called.acquire(blocking=False):
                self._threads.submit(self._drain)

    def stop(self) -> None:
        self._stopped = True
        if waking.held_queues.get(self._queue) == self.wake:
            del waking.held_queues[self._queue]
        if self._subscription:
            self._subscription.cancel()
        self._threads.shutdown(wait=False)

    def _drain(self) -> None:
        self._called.release()
        try:
            while not self._stopped and draining.take_turn(self._queue):
                pass
        except Exception:
            logger.exception("queue %s could not be drained", self._queue)
        finally:
            close_old_connections()

    async def _hear_other_processes(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        while not self._stopped:
            try:
                channel = await layer.new_channel()
                await layer.group_add(self._queue, channel)
                try:
                    self.wake()
                    while True:
                        self.wake((await layer.receive(channel))["in_seconds"])
                finally:
                    await layer.group_discard(self._queue, channel)
            except Exception as error:
                logger.info("queue %s hears no wake-up calls: %r", self._queue, error)
                await asyncio.sleep(RESUBSCRIBE_SECONDS)
