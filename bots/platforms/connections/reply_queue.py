"""Replies that leave by a socket wait in their bot's own queue, which only the socket's holder drains."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import close_old_connections

from bots.lanes.drain import SOCKET_THREADS, drain
from bots.lanes.wakeups import held_queues

logger = logging.getLogger(__name__)

RESUBSCRIBE_SECONDS = 2


class Sender:
    def __init__(self, queue: str, loop: asyncio.AbstractEventLoop) -> None:
        self._queue, self._loop = queue, loop
        # One to spare, on which `drain` turns away the calls that come while the others are at work.
        self._threads = ThreadPoolExecutor(SOCKET_THREADS + 1, thread_name_prefix=queue)
        self._stopped = False
        held_queues[queue] = self.wake
        self._subscription = None
        if not settings.EMBEDDED:
            self._subscription = asyncio.run_coroutine_threadsafe(self._hear_other_processes(), loop)
        self.wake()

    def wake(self, in_seconds: float = 0) -> None:
        with suppress(RuntimeError):  # it has stopped
            if in_seconds > 0:
                self._loop.call_soon_threadsafe(lambda: self._loop.call_later(in_seconds, self.wake))
            else:
                self._threads.submit(self._drain)

    def stop(self) -> None:
        self._stopped = True
        if held_queues.get(self._queue) == self.wake:
            del held_queues[self._queue]
        self._threads.shutdown(wait=False)
        if self._subscription:
            self._subscription.cancel()

    def _drain(self) -> None:
        try:
            drain(self._queue)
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
