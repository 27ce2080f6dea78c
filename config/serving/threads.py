"""Runs Django's WSGI handler on a few lasting threads, which keep their database connections.

Its ASGI handler opens a connection for each request, which halves throughput. A general WSGI adapter
visits the event loop four times a request; with the body at hand, once is enough.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from functools import partial
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from bots.api.long_polling import Event, Receive, Send
from config.serving.bodies import BODY

THREADS = 16


class OnThreads:
    def __init__(self, django: WSGIHandler) -> None:
        self._django: Any = django
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def send_all(events: list[Event]) -> None:
            for event in events:
                await send(event)

        def send_now(events: list[Event]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(events), loop).result()

        environ = build_environ(scope, scope[BODY])
        answer = partial(copy_context().run, self._answer, environ, send_now)
        await send_all(await loop.run_in_executor(self._threads, answer))

    def _answer(self, environ: Any, send_now: Callable[[list[Event]], None]) -> list[Event]:
        """Returns what is left to send: all of it, unless the answer is streamed."""
        events: list[Event] = []

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            events.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        with closing(self._django(environ, start)) as response:
            if not response.streaming:
                return [*events, {"type": "http.response.body", "body": response.content}]
            for chunk in response:
                send_now([*events, {"type": "http.response.body", "body": chunk, "more_body": True}])
                events.clear()
        return [*events, {"type": "http.response.body"}]
