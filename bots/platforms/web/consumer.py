"""The page's socket. It only carries news to the visitor; messages come in by HTTP."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.utils import translation

from bots import timeline
from bots.handshakes import headers_of, is_own_page
from bots.models import Conversation
from bots.platforms.web.feed import Json, describe, history
from bots.platforms.web.posters import admits
from bots.platforms.web.rooms import find_room
from bots.platforms.web.visitors import visitor_of
from bots.platforms.web.watchers import End, News, Typing, in_thread, watch

logger = logging.getLogger(__name__)

MOST_ENTRIES = 500


class RoomConsumer(AsyncJsonWebsocketConsumer):
    channel_layer_alias = "none"  # the room's watcher listens for all its sockets
    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        headers = headers_of(self.scope)
        visitor = visitor_of(parse_cookie(headers.get("cookie", "")))
        if not visitor or not is_own_page(origin=headers.get("origin", ""), host=headers.get("host", "")):
            await self.close()
            return
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self.language = query.get("language") if query.get("language") in dict(settings.LANGUAGES) else None
        self.size = timeline.PAGE_SIZE
        with suppress(KeyError, ValueError):
            self.size = min(max(int(query["size"]), self.size), MOST_ENTRIES)
        self.visitor = visitor
        await self.accept()
        self.following = asyncio.create_task(self._follow(self.scope["url_route"]["kwargs"]["key"]))

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        pass

    async def _follow(self, key: str) -> None:
        try:
            room = await in_thread(lambda: find_room(key))
            end = await self._relay(room) if room and admits(room, self.visitor) else End.GONE
        except OSError:  # the visitor has left
            end = End.FAILED
        except Exception as error:
            logger.warning("a web chat socket failed, and its page will reconnect: %r", error)
            end = End.FAILED
        with suppress(RuntimeError, OSError):
            await self.close(int(end))

    async def _relay(self, room: Conversation) -> End:
        # The watch comes first: what arrives meanwhile is then sent twice, and the page keeps it once.
        async with watch(room) as events:
            await self.send_json(await in_thread(lambda: self._history(room)))
            while not isinstance(event := await events.get(), End):
                if isinstance(event, News) and event.room.erased_at != room.erased_at:
                    room.erased_at = event.room.erased_at
                    await self.send_json(await in_thread(lambda: self._history(room)))
                else:
                    await self.send_json(self._frame(event))
            return event

    def _history(self, room: Conversation) -> Json:
        with translation.override(self.language):
            return {"type": "history", **history(room, self.visitor, size=self.size)}

    def _frame(self, event: News | Typing) -> Json:
        if isinstance(event, Typing):
            return {"type": "typing", "typing": event.typing}
        with translation.override(self.language):
            return {
                "type": "news",
                "entries": [describe(each, event.room, self.visitor) for each in event.entries],
            }
