import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from bots import live
from bots.platforms.connections.supervising import supervise


class Command(BaseCommand):
    help = "Hold the bots' long connections to their platforms. Several of these share the bots."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Without REDIS_URL, `serve` holds the connections itself.")
        asyncio.run(self._run())

    async def _run(self) -> None:
        live.use_running_loop()
        task = asyncio.create_task(supervise())
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        self.stdout.write("Holding the connections of the bots that no other process holds.")
        self.stdout.flush()
        with suppress(asyncio.CancelledError):
            await task
