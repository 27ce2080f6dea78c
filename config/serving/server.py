import asyncio
import ipaddress
import os
import signal
import socket
from typing import NoReturn

import uvicorn
from django.conf import settings
from django.core.management import CommandError, CommandParser
from filelock import FileLock, Timeout

from bots.lanes.shutdown import stop_turns

SHUTDOWN_SECONDS = 3  # for requests that are still being answered
MAX_FRAME_BYTES = 16 * 1024 * 1024

_only_server = FileLock(settings.DATA_DIR / "serve.lock")


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Before the sockets close, because a reply may be on its way over one.
        await asyncio.to_thread(stop_turns)
        await super().shutdown(sockets)


def add_address_arguments(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, default=8000)


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything starts, so that a second server never disturbs the first one's work."""
    if settings.EMBEDDED:
        _hold_the_data_folder()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --port.") from None
    if not settings.PUBLIC_URL_IS_GIVEN:
        _adopt_address(*listener.getsockname()[:2])
    return listener


def _hold_the_data_folder() -> None:
    """An embedded server takes over every lease as it starts. The system lets go of this when it ends."""
    try:
        _only_server.acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Another groupdesk is already serving {settings.DATA_DIR}. Stop it first, "
            "or give this one a folder of its own in GROUPDESK_DATA_DIR."
        ) from None


def _adopt_address(host: str, port: int) -> None:
    address = ipaddress.ip_address(host)
    name = socket.gethostname() if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    settings.PUBLIC_URL = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS.append("*" if address.is_unspecified else name)


def serve(listener: socket.socket) -> NoReturn:
    config = uvicorn.Config(
        settings.ASGI_APPLICATION.replace(".application", ":application"),
        lifespan="on",
        log_config=None,
        access_log=False,  # paths hold room keys and signed links
        server_header=False,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # frames are short, and each socket would keep a compressor
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)  # uvicorn raises it again once it has shut down
    server.run(sockets=[listener])
    # Threads that still wait on a model have given their lanes back, and must not hold up the exit.
    os._exit(0 if server.started else 1)
