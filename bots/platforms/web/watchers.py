"""One reader for each room that has open pages in this process, however many they are."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from channels.db import DatabaseSyncToAsync
from channels.layers import get_channel_layer

from bots import live, timeline
from bots.models import Conversation
from bots.platforms.web.feed import Feed
from bots.platforms.web.rooms import find_room

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 20
PAUSE_SECONDS = 0.05  # a burst of events is read together

T = TypeVar("T")


@dataclass(frozen=True)
class News:
    room: Conversation
    entries: list[timeline.Entry]


@dataclass(frozen=True)
class Typing:
    typing: bool


class End(IntEnum):
    """Also the codes that the sockets close with."""

    GONE = 4404
    FAILED = 4500


Event = News | Typing | End

_readers = ThreadPoolExecutor(2, "web-chat")  # their own, so that a busy room holds up no platform
_watchers: dict[str, "Watcher"] = {}


async def in_thread(read: Callable[[], T]) -> T:
    result: T = await DatabaseSyncToAsync(read, thread_sensitive=False, executor=_readers)()
    return result


@asynccontextmanager
async def watch(room: Conversation) -> AsyncIterator[asyncio.Queue[Event]]:
    """All that changes in the room after the block is entered comes out of the queue."""
    key = str(room.room_key)
    if key not in _watchers or _watchers[key].ended:
        _watchers[key] = Watcher(room)
    watcher = _watchers[key]
    queue: asyncio.Queue[Event] = asyncio.Queue()
    watcher.queues.add(queue)
    try:
        await watcher.started.wait()
        yield queue
    finally:
        watcher.queues.remove(queue)
        if not watcher.queues:
            watcher.task.cancel()
            if _watchers.get(key) is watcher:
                del _watchers[key]


class Watcher:
    def __init__(self, room: Conversation) -> None:
        self.room = room
        self.layer: Any = get_channel_layer()
        self.group = live.conversation_group(room.pk)
        self.queues: set[asyncio.Queue[Event]] = set()
        self.started, self.changed = asyncio.Event(), asyncio.Event()
        self.ended = False
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self._follow()
            self._tell(End.GONE)
        except Exception as error:
            logger.warning("reading room %s failed, and its pages will reconnect: %r", self.room.pk, error)
            self._tell(End.FAILED)
        self.ended = True
        self.started.set()

    async def _follow(self) -> None:
        channel = await self.layer.new_channel()
        await self.layer.group_add(self.group, channel)
        listening = asyncio.create_task(self._listen(channel))
        try:
            feed = await in_thread(lambda: Feed(self.room))
            self.started.set()
            while news := await in_thread(lambda: self._read(feed)):
                self._tell(news)
                await asyncio.sleep(PAUSE_SECONDS)
                # Reading at each heartbeat makes up for a lost event, and tells the pages that we are here.
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), HEARTBEAT_SECONDS)
                self.changed.clear()
                await self.layer.group_add(self.group, channel)  # a layer forgets its members after a day
        finally:
            listening.cancel()
            with suppress(Exception):
                await self.layer.group_discard(self.group, channel)

    async def _listen(self, channel: str) -> None:
        while True:
            event = await self.layer.receive(channel)
            if "typing" in event:
                self._tell(Typing(bool(event["typing"])))
            self.changed.set()

    def _read(self, feed: Feed) -> News | None:
        room = find_room(str(self.room.room_key))
        return News(room, feed.news(room)) if room else None

    def _tell(self, event: Event) -> None:
        for queue in self.queues:
            queue.put_nowait(event)
