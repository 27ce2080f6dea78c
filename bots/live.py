"""Tells open sockets and waiting requests that something changed. They read the rest from the database."""

import asyncio
import logging
import threading
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

SEND_SECONDS = 2

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()


def conversation_group(conversation_id: int) -> str:
    return f"conversation.{conversation_id}"


def conversation_changed(conversation_id: int, **details: Any) -> None:
    publish(conversation_group(conversation_id), {"type": "conversation.changed", **details})


def publish(group: str, event: dict[str, Any]) -> None:
    """Send after the commit, without waiting. A lost event only delays its readers."""
    transaction.on_commit(lambda: _hand_to_the_loop(group, event))


def _hand_to_the_loop(group: str, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    # Most conversations are watched by nobody, and the in-memory layer can tell.
    if not isinstance(layer, InMemoryChannelLayer) or group in layer.groups:
        asyncio.run_coroutine_threadsafe(_send(group, event), _sending_loop())


def use_running_loop() -> None:
    """The in-memory layer wakes a consumer only from the consumer's own loop, so the server lends it."""
    global _loop
    _loop = asyncio.get_running_loop()


def _sending_loop() -> asyncio.AbstractEventLoop:
    global _loop
    with _loop_lock:
        if _loop is None or _loop.is_closed():
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="live", daemon=True).start()
        return _loop


async def _send(group: str, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await layer.group_send(group, event)
    except Exception as error:
        logger.info("a live event was lost: %r", error)
