"""Replies that leave by a socket wait in their bot's own queue, which only the socket's holder drains."""

import asyncio
import logging

from channels.layers import get_channel_layer
from django.conf import settings

from bots.lanes.local import LocalQueue

logger = logging.getLogger(__name__)

THREADS = 8  # conversations of one bot that can wait for the platform at once
RESUBSCRIBE_SECONDS = 2


class Sender(LocalQueue):
    def __init__(self, queue: str, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(queue, loop, threads=THREADS)
        self._subscription = None
        if not settings.EMBEDDED:
            self._subscription = asyncio.run_coroutine_threadsafe(self._hear_other_processes(), loop)
        self.wake()

    def stop(self) -> None:
        super().stop()
        if self._subscription:
            self._subscription.cancel()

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
