"""The reverse WebSocket that a QQ client dials.

It is plain ASGI because a Channels consumer visits the database's thread before every frame.
"""

import asyncio
import hmac
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from django.utils import translation
from django.utils.translation import gettext as _

from bots.handshakes import headers_of
from bots.models import Bot
from bots.platforms.base import platform_of
from bots.platforms.connections.calls import RESULT_SECONDS, Calls, NotConnected
from bots.platforms.connections.link import Link
from bots.platforms.health import note_error
from bots.platforms.onebot.platform import OneBot
from bots.platforms.onebot.session import Session
from bots.platforms.payloads import Payload

LONGEST_BACKLOG = 10_000  # events; past it the socket is not read until they are stored

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]


async def onebot_socket(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    headers = headers_of(scope)
    query = parse_qs(scope.get("query_string", b"").decode("latin-1"))
    bot = await _admit(
        slug=scope["url_route"]["kwargs"]["slug"],
        token=headers.get("authorization", "").partition(" ")[2].strip()
        or query.get("access_token", [""])[0],
        role=headers.get("x-client-role", "Universal"),
    )
    if bot is None:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})

    loop = asyncio.get_running_loop()
    link, calls = Link(bot, loop), Calls(_transmitter(send, loop))
    session = Session(link, calls, self_id=headers.get("x-self-id", ""))
    closing = asyncio.create_task(_close_with(link, send))
    try:
        await _read(receive, session, calls)
    finally:
        closing.cancel()
        link.close()  # first, so that whoever waits for a result sees why none comes
        calls.end()
        await asyncio.shield(asyncio.wrap_future(session.finish()))


@database_sync_to_async
def _admit(*, slug: str, token: str, role: str) -> Bot | None:
    bot = Bot.objects.filter(slug=slug).first()
    if bot is None or not isinstance(platform := platform_of(bot), OneBot) or not platform.is_ready:
        return None
    with translation.override(bot.language):
        if not hmac.compare_digest(token.encode(), platform.credential("access_token").encode()):
            note_error(platform=platform, error=_("A client was refused because its access token is wrong."))
        elif role.lower() != "universal":
            note_error(platform=platform, error=_("Set the QQ client's connection type to Universal."))
        else:
            return bot
    return None


async def _read(receive: Receive, session: Session, calls: Calls) -> None:
    backlog: deque[Future[None]] = deque([session.start()])
    while (event := await receive())["type"] == "websocket.receive":
        frame = Payload.parse(event.get("text") or event.get("bytes") or "")
        if not frame["post_type"]:
            calls.answer(frame["echo"].text, frame)
            continue
        backlog.append(session.handle(frame))
        while backlog and backlog[0].done():
            backlog.popleft()
        if len(backlog) > LONGEST_BACKLOG:
            await asyncio.wrap_future(backlog.popleft())


def _transmitter(send: Send, loop: asyncio.AbstractEventLoop) -> Callable[[str], None]:
    async def write(frame: str) -> bool:
        try:
            await send({"type": "websocket.send", "text": frame})
        except (OSError, RuntimeError):  # how servers say that the socket was closed already
            return False
        return True

    def transmit(frame: str) -> None:
        if not asyncio.run_coroutine_threadsafe(write(frame), loop).result(RESULT_SECONDS):
            raise NotConnected

    return transmit


async def _close_with(link: Link, send: Send) -> None:
    loop, closed = asyncio.get_running_loop(), asyncio.Event()
    link.on_close = lambda: loop.call_soon_threadsafe(closed.set)
    if not link.closed.is_set():
        await closed.wait()
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.close", "code": 1012})
