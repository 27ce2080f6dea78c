"""The WebSockets that groupdesk dials."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from bots.outbox.errors import TemporaryError
from bots.platforms.connections.calls import Calls, NotConnected
from bots.platforms.connections.link import Link

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

OPEN_SECONDS = 10
CLOSE_SECONDS = 1
LOOK_UP_SECONDS = 0.25  # how soon a quiet socket notices that its link has closed
LARGEST_FRAME = 4 * 1024 * 1024
PINGS_MISSED = 3


class Socket:
    def __init__(self, connection: "ClientConnection", link: Link) -> None:
        self.send = connection.send
        self.calls = Calls(self._transmit)
        self.ping_seconds: float = 30
        self._connection, self._link = connection, link

    def frames(self, *, ping: Callable[[], str | bytes] | None = None) -> Iterator[str | bytes]:
        """Until the link closes. `ping` builds the platform's own kind, which it is expected to answer."""
        heard_at = pinged_at = time.monotonic()
        while not self._link.closed.is_set() or self.calls.busy:
            if ping and time.monotonic() - pinged_at >= self.ping_seconds:
                self.send(ping())
                pinged_at = time.monotonic()
            try:
                yield self._connection.recv(timeout=LOOK_UP_SECONDS)
                heard_at = time.monotonic()
            except TimeoutError:
                if ping and time.monotonic() - heard_at > PINGS_MISSED * self.ping_seconds:
                    raise TemporaryError(_("The platform stopped answering.")) from None

    def next_frame(self) -> str | bytes:
        return self._connection.recv(timeout=OPEN_SECONDS)

    def _transmit(self, frame: str) -> None:
        if self._connection.state.name != "OPEN":
            raise NotConnected
        self.send(frame)


@contextmanager
def dial(url: str, link: Link, *, standard_pings: bool = True) -> Iterator[Socket]:
    """The address may hold a ticket, so no error names it."""
    from websockets.exceptions import WebSocketException
    from websockets.sync.client import connect

    try:
        with connect(
            url,
            open_timeout=OPEN_SECONDS,
            close_timeout=CLOSE_SECONDS,
            max_size=LARGEST_FRAME,
            ping_interval=20 if standard_pings else None,
        ) as connection:
            socket = Socket(connection, link)
            try:
                yield socket
            finally:
                socket.calls.end()
    except (WebSocketException, OSError) as error:
        raise TemporaryError(_("The connection failed (%s).") % type(error).__name__) from None
