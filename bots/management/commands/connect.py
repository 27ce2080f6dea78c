import asyncio
import os
import signal
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from bots import live
from bots.lanes.shutdown import stop_turns
from bots.platforms.connections.supervisor import supervise


class Command(BaseCommand):
    help = "Hold the bots' long connections to their platforms. Several of these share the bots."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Without REDIS_URL, `serve` holds the connections itself.")
        asyncio.run(self._run())

    async def _run(self) -> None:
        live.use_running_loop()
        connections, told_to_stop = asyncio.create_task(supervise()), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, told_to_stop.set)
        self.stdout.write("Holding the connections of the bots that no other process holds.")
        self.stdout.flush()
        await told_to_stop.wait()
        # Before the connections close, because a reply may be on its way over one.
        await asyncio.to_thread(stop_turns)
        connections.cancel()
        await asyncio.wait([connections])
        os._exit(0)
