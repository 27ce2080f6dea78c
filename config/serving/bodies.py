"""Receives a request's body before a thread is given to it, so that a slow upload holds none."""

import asyncio
import json
from contextlib import suppress
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO

from django.conf import settings

from bots.api.long_polling import App, Event, Receive, Send
from common import disk
from config.serving.outages import DISK_IS_FULL

BODY = "groupdesk.body"  # in the scope: the whole body, as a file
KEPT_IN_MEMORY = 1024 * 1024
PATIENCE_SECONDS = 60  # for each piece of the body


class BadBody(Exception):
    pass


class BufferBodies:
    def __init__(self, app: App) -> None:
        self.app = app
        self.limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        with suppress(OSError):
            gettempdir()  # now, because it finds the folder by writing to it, which needs room

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        try:
            await self._pass_on(scope, receive, send)
        except BadBody as refusal:
            await _answer(send, *refusal.args)
        except asyncio.CancelledError:  # uvicorn would answer 500
            await _answer(send, 503, "The server is stopping. Try again later.")
            raise
        except OSError as error:
            if not disk.is_full(error):
                raise
            await _answer(send, 503, str(DISK_IS_FULL))

    async def _pass_on(self, scope: Event, receive: Receive, send: Send) -> None:
        self._check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
        with SpooledTemporaryFile(KEPT_IN_MEMORY) as body:
            await self._receive(receive, body)
            size = body.tell()
            body.seek(0)

            # WSGI reads no further than the length, which a chunked request does not give.
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % size))
            await self.app({**scope, "headers": headers, BODY: body}, receive, send)

    async def _receive(self, receive: Receive, body: IO[bytes]) -> None:
        while True:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    event = await receive()
            except TimeoutError:
                raise BadBody(408, "The request's body stopped arriving.") from None
            if event["type"] == "http.disconnect":
                raise BadBody(400, "The request's body was cut off.")
            body.write(event.get("body", b""))
            self._check_size(body.tell())
            if not event.get("more_body"):
                return

    def _check_size(self, size: int) -> None:
        if size > self.limit:
            raise BadBody(413, f"A request's body may have {self.limit // 2**20} MiB.")


async def _answer(send: Send, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
