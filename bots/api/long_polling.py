"""`?wait=`, on the event loop: it holds no thread and no database connection.

The view answers 202 at once and names the wait in a header. This holds that answer back,
waits for the message to be handled, and then asks the answer's `Location` in its place.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from bots import live
from bots.lanes.outages import DATABASE_FAILURES
from bots.lanes.shutdown import stopping
from bots.models import Message

logger = logging.getLogger(__name__)

WAIT_HEADER = "x-groupdesk-wait"
LOOK_AGAIN_SECONDS = 1  # in case the live event is lost

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
App = Callable[[Event, Receive, Send], Awaitable[None]]


class WaitForResults:
    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        held: list[Event] = []

        async def send_unless_held(event: Event) -> None:
            if held or (event.get("status") == 202 and WAIT_HEADER.encode() in dict(event["headers"])):
                held.append(event)
            else:
                await send(event)

        await self.app(scope, receive, send_unless_held)
        if held:
            for event in await self._later_answer(scope, receive, first=held):
                await send(event)

    async def _later_answer(self, scope: Event, receive: Receive, *, first: list[Event]) -> list[Event]:
        """The message is stored, so if the database fails meanwhile, the first answer stands."""
        headers = dict(first[0]["headers"])
        message_id, conversation_id, seconds = headers.pop(WAIT_HEADER.encode()).split()
        later: list[Event] = []

        async def keep(event: Event) -> None:
            later.append(event)

        with suppress(TimeoutError, *DATABASE_FAILURES):
            async with asyncio.timeout(float(seconds)):
                await _until_handled(int(message_id), int(conversation_id))
        await self.app(_get(scope, path=headers[b"location"].decode()), receive, keep)
        if later[0]["status"] < 500:
            return later
        return [{**first[0], "headers": list(headers.items())}, *first[1:]]


async def _until_handled(message_id: int, conversation_id: int) -> None:
    news = asyncio.Event()
    listener = asyncio.create_task(_listen(news, message_id, live.conversation_group(conversation_id)))
    try:
        while not stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), LOOK_AGAIN_SECONDS)
            news.clear()
            if not await _is_queued(message_id):
                return
    finally:
        listener.cancel()


async def _listen(news: asyncio.Event, message_id: int, group: str) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        try:
            news.set()  # it may have been handled before we listened
            while True:
                if message_id in (await layer.receive(channel)).get("messages", []):
                    news.set()
        finally:
            await layer.group_discard(group, channel)
    except Exception as error:
        logger.info("waiting without live events: %r", error)


@database_sync_to_async
def _is_queued(message_id: int) -> bool:
    return Message.objects.filter(pk=message_id, state=Message.State.QUEUED).exists()


def _get(scope: Event, *, path: str) -> Event:
    headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content-")]
    return {**scope, "method": "GET", "path": path, "query_string": b"wait=0", "headers": headers}
