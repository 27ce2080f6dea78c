import asyncio

from django.conf import settings

from bots import live
from bots.api.waiting import Event, Receive, Send
from bots.lanes.draining import stop_draining
from config.serving.embedded import start_tasks


async def lifespan(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    live.use_running_loop()
    if settings.EMBEDDED:
        await asyncio.to_thread(start_tasks)
    await send({"type": "lifespan.startup.complete"})

    await receive()
    await asyncio.to_thread(stop_draining)
    await send({"type": "lifespan.shutdown.complete"})
