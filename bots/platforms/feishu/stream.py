"""Feishu's long connection."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from bots.inbox.incoming import Incoming
from bots.platforms.connections.link import Link
from bots.platforms.connections.sockets import dial
from bots.platforms.feishu.frames import CONTROL, Frame
from bots.platforms.payloads import Payload

UNFINISHED_EVENTS = 100


def listen(link: Link, *, endpoint: Payload, read: Callable[[Payload], Incoming | None]) -> None:
    url = endpoint["URL"].text
    service = Payload(parse_qs(urlsplit(url).query).get("service_id", [""])[0]).number or 0
    ping = Frame(service=service, headers={"type": "ping"})
    parts = _Parts()
    with dial(url, link) as socket:
        socket.ping_seconds = endpoint["ClientConfig"]["PingInterval"].number or 120
        socket.send(ping.encode())
        link.up()
        for raw in socket.frames(ping=ping.encode):
            try:
                frame = Frame.decode(raw.encode() if isinstance(raw, str) else raw)
            except ValueError:
                continue
            if frame.method == CONTROL:
                config = Payload.parse(frame.payload)
                socket.ping_seconds = config["PingInterval"].number or socket.ping_seconds
            elif frame.headers.get("type") == "event" and (whole := parts.add(frame)) is not None:
                link.receive(read(Payload.parse(whole)))
                socket.send(replace(frame, payload=b'{"code":200}').encode())


class _Parts:
    """A large event comes in several frames, in any order."""

    def __init__(self) -> None:
        self._events: dict[str, dict[int, bytes]] = {}

    def add(self, frame: Frame) -> bytes | None:
        """The whole event, once this frame completes it."""
        headers = Payload(frame.headers)
        key = headers["message_id"].text
        parts = self._events.pop(key, {}) | {headers["seq"].number or 0: frame.payload}
        if len(parts) >= (headers["sum"].number or 1):
            return b"".join(part for _, part in sorted(parts.items()))
        self._events[key] = parts
        if len(self._events) > UNFINISHED_EVENTS:
            del self._events[next(iter(self._events))]
        return None
