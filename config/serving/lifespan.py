import asyncio
import gc
import threading
from contextlib import suppress

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError, connections

from bots import live
from bots.api.long_polling import Event, Receive, Send
from bots.platforms.connections.supervisor import end_all_leases, supervise
from config.serving.embedded import start_tasks
from tickets.site.settings import load_vocabularies


async def lifespan(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    live.use_running_loop()
    supervisor = None
    if settings.EMBEDDED:
        await asyncio.to_thread(start_tasks)
        await database_sync_to_async(end_all_leases)()
        supervisor = asyncio.create_task(supervise())
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})

    await receive()
    if supervisor:
        supervisor.cancel()
        await asyncio.wait([supervisor])
    await send({"type": "lifespan.shutdown.complete"})


def _warm_up() -> None:
    with suppress(DatabaseError):  # it may be away, or not migrated yet
        load_vocabularies()
    connections.close_all()
    gc.freeze()  # what is loaded by now stays, and searching it for garbage would pause every thread
