"""Keeps each MCP server connected, on one background event loop, for callers in any thread."""

import asyncio
import atexit
import sys
import threading
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar

import httpx2
from django.db import DatabaseError, connection
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from agents.models import McpServer
from agents.text import redact

T = TypeVar("T")

START_SECONDS = 60
PAUSE_SECONDS = 30
RELIST_SECONDS = 300
IDLE_CHECK_SECONDS = 60.0
MAX_TOOLS = 500
MAX_EVENT_BYTES = 32 * 1024 * 1024  # a result with a photo is over the SDK's 1 MiB


class McpFailure(Exception):
    """Its message holds no secret."""


class Session:
    """One connection. The SDK wants it entered and left in one task, so a task owns it."""

    def __init__(self, server: McpServer) -> None:
        self.server = server
        self.address = _address(server)
        self.ended_at: float | None = None
        self.tools: list[types.Tool] = []
        self.listed_at = 0.0
        self.failure = ""
        self._client: Client | None = None
        self._settled = asyncio.Event()
        self._closing = asyncio.Event()
        self.task = asyncio.create_task(self._own())

    async def _own(self) -> None:
        try:
            async with asyncio.timeout(START_SECONDS) as starting, AsyncExitStack() as stack:
                client = await stack.enter_async_context(Client(await self._transport(stack), cache=None))
                await self.list_tools(client)
                starting.reschedule(None)
                self._client = client
                self._settled.set()
                await self._until_unwanted()
        except Exception as error:
            self.failure = describe(error, self.server)
        finally:
            self.ended_at = time.monotonic()
            self._settled.set()

    async def _until_unwanted(self) -> None:
        """Any process may switch the server off, and then no run comes by to close it."""
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), IDLE_CHECK_SECONDS)
            idle = not self._closing.is_set() and time.monotonic() - self.listed_at >= IDLE_CHECK_SECONDS
            if idle and not await asyncio.to_thread(_is_in_use, self.server):
                self.close()

    async def _transport(self, stack: AsyncExitStack) -> Any:
        server = self.server
        if server.command:
            program, *arguments = server.command
            child = StdioServerParameters(command=program, args=arguments, env=server.env or None)
            # Celery swaps sys.stderr for an object that a child cannot inherit.
            return stdio_client(child, errlog=sys.__stderr__ or sys.stderr)
        http = httpx2.AsyncClient(headers=server.headers or {}, timeout=httpx2.Timeout(10, read=None))
        await stack.enter_async_context(http)
        return streamable_http_client(
            server.url, http_client=http, max_sse_event_size=MAX_EVENT_BYTES, keep_open_on_network_error=True
        )

    async def client(self) -> Client:
        await self._settled.wait()
        if self._client is None:
            raise McpFailure(self.failure or "The connection was closed")
        return self._client

    async def list_tools(self, client: Client) -> None:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor is not None and page.tools and len(tools) < MAX_TOOLS:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        self.tools, self.listed_at = tools[:MAX_TOOLS], time.monotonic()

    @property
    def worth_replacing(self) -> bool:
        """One that worked is restarted at once; one that never started is left alone for a while."""
        if self._client is not None:
            return self._closing.is_set() or self.ended_at is not None
        return self.ended_at is not None and time.monotonic() - self.ended_at > PAUSE_SECONDS

    def close(self) -> None:
        self._closing.set()
        if not self._settled.is_set():
            self.task.cancel()


_sessions: dict[int, Session] = {}
_tasks: set[asyncio.Task[None]] = set()
_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, name="mcp", daemon=True).start()


def list_tools(server: McpServer, *, seconds: float) -> list[types.Tool]:
    async def tools() -> list[types.Tool]:
        session = await _session(server)
        if time.monotonic() - session.listed_at > RELIST_SECONDS:
            session = await _live_session(server)
        return session.tools

    return _wait(tools(), server, seconds)


def call_tool(
    server: McpServer, name: str, arguments: dict[str, Any], *, seconds: float
) -> types.CallToolResult:
    async def call() -> types.CallToolResult:
        client = await (await _live_session(server)).client()
        return await client.call_tool(name, arguments, read_timeout_seconds=server.timeout_seconds)

    return _wait(call(), server, seconds)


def check_server(server: McpServer) -> list[str]:
    """Connects afresh, whatever happened before, and returns the tools' names. Raises McpFailure."""

    async def check() -> list[str]:
        session = await _session(server, afresh=True)
        return [tool.name for tool in session.tools]

    return _wait(check(), server, START_SECONDS)


@atexit.register
def close_all() -> None:
    async def close() -> None:
        while _sessions:
            _sessions.popitem()[1].close()
        await asyncio.gather(*_tasks, return_exceptions=True)

    with suppress(TimeoutError):
        asyncio.run_coroutine_threadsafe(close(), _loop).result(10)


def describe(error: BaseException, server: McpServer) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    text = "No answer within the time limit" if isinstance(error, TimeoutError) else str(error)
    return redact(text or type(error).__name__, server.secrets)[:500]


def _wait(work: Coroutine[Any, Any, T], server: McpServer, seconds: float) -> T:
    future = asyncio.run_coroutine_threadsafe(work, _loop)
    try:
        return future.result(seconds)
    except Exception as error:
        future.cancel()
        raise McpFailure(describe(error, server)) from None


async def _session(server: McpServer, *, afresh: bool = False) -> Session:
    """One that has connected, or it raises McpFailure."""
    session = _sessions.get(server.pk)
    if session is None or afresh or session.worth_replacing or session.address != _address(server):
        if session:
            session.close()
        session = _sessions[server.pk] = Session(server)
        _tasks.add(session.task)
        session.task.add_done_callback(_tasks.discard)
    await session.client()
    return session


async def _live_session(server: McpServer) -> Session:
    """Listing is safe to repeat and a call is not, so listing is what finds a dead or hung server."""
    session = await _session(server)
    try:
        await asyncio.wait_for(session.list_tools(await session.client()), server.timeout_seconds)
    except (MCPError, TimeoutError):
        session.close()
        return await _session(server)
    return session


def _is_in_use(server: McpServer) -> bool:
    try:
        return McpServer.objects.filter(pk=server.pk, enabled=True, agents__isnull=False).exists()
    except DatabaseError:
        return True
    finally:
        connection.close()


def _address(server: McpServer) -> tuple[object, ...]:
    return server.command, server.env, server.url, server.headers
