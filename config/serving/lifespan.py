import asyncio

from channels.db import database_sync_to_async
from django.conf import settings

from bots import live
from bots.api.waiting import Event, Receive, Send
from bots.platforms.connections.supervising import end_all_leases, supervise
from config.serving.embedded import start_tasks


async def lifespan(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    live.use_running_loop()
    connections = None
    if settings.EMBEDDED:
        await asyncio.to_thread(start_tasks, asyncio.get_running_loop())
        await database_sync_to_async(end_all_leases)()
        connections = asyncio.create_task(supervise())
    await send({"type": "lifespan.startup.complete"})

    await receive()
    if connections:
        connections.cancel()
        await asyncio.wait([connections])
    await send({"type": "lifespan.shutdown.complete"})
