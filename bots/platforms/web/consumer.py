"""The page's socket. It only carries news to the visitor; messages come in by HTTP."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from bots import live, timeline
from bots.platforms.web.feed import Feed, Json
from bots.platforms.web.rooms import find_room
from bots.platforms.web.visitors import visitor_of

logger = logging.getLogger(__name__)

GONE = 4404
FAILED = 4500
HEARTBEAT_SECONDS = 20
PAUSE_SECONDS = 0.05  # a burst of events is read together
MOST_ENTRIES = 500

_readers = ThreadPoolExecutor(2, "web-chat")  # their own, so that a full room holds up no platform


def is_own_page(*, origin: str, host: str) -> bool:
    with suppress(ValueError):
        same_host = urlsplit(origin).netloc == host and validate_host(
            split_domain_port(host)[0], settings.ALLOWED_HOSTS
        )
        return bool(origin) and (same_host or origin == settings.PUBLIC_URL)
    return False


class RoomConsumer(AsyncJsonWebsocketConsumer):
    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        visitor = visitor_of(parse_cookie(headers.get("cookie", "")))
        if not visitor or not is_own_page(origin=headers.get("origin", ""), host=headers.get("host", "")):
            await self.close()
            return
        query = {
            name: values[0] for name, values in parse_qs(self.scope["query_string"].decode("latin-1")).items()
        }
        self.key = self.scope["url_route"]["kwargs"]["key"]
        self.language = query.get("language") if query.get("language") in dict(settings.LANGUAGES) else None
        self.size = timeline.PAGE_SIZE
        with suppress(KeyError, ValueError):
            self.size = min(max(int(query["size"]), self.size), MOST_ENTRIES)
        self.feed, self.changed = Feed(visitor), asyncio.Event()

        room = await self._in_thread(find_room, self.key)
        await self.accept()
        if room is None:
            await self.close(GONE)
            return
        self.groups.append(live.conversation_group(room.pk))
        self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        pass

    async def conversation_changed(self, event: Json) -> None:
        if "typing" in event and self.following and not self.following.done():
            await self.send_json({"type": "typing", "typing": bool(event["typing"])})
        self.changed.set()

    async def _follow(self) -> None:
        """Also reads at each heartbeat, which makes up for a lost event."""
        try:
            await self._join()
            frame = await self._in_thread(self._read, True)
            while frame is not None:
                await self.send_json(frame)
                await asyncio.sleep(PAUSE_SECONDS)
                try:
                    await asyncio.wait_for(self.changed.wait(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    await self._join()
                self.changed.clear()
                frame = await self._in_thread(self._read, False)
            await self.close(GONE)
        except Exception as error:
            logger.warning("a web chat socket failed, and its page will reconnect: %r", error)
            with suppress(RuntimeError, OSError):
                await self.close(FAILED)

    async def _join(self) -> None:
        """Again and again, because a channel layer forgets its members after a day."""
        await self.channel_layer.group_add(self.groups[0], self.channel_name)

    def _read(self, first: bool) -> Json | None:
        if (room := find_room(self.key)) is None:
            return None
        with translation.override(self.language):
            if first:
                return {"type": "history", **self.feed.start(room, size=self.size)}
            return {"type": "news", "entries": self.feed.news(room)}

    async def _in_thread(self, function: Any, *args: Any) -> Any:
        return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_readers)(*args)
