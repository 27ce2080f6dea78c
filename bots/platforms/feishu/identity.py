"""The bot's own open_id, which tells its mentions from others. No event waits long for it."""

import threading
import time

from django.core.cache import cache
from django.db import close_old_connections
from django.utils import translation
from django.utils.translation import gettext as _

from bots.outbox.errors import DeliveryError, TemporaryError
from bots.platforms.base import Platform
from bots.platforms.feishu import api
from bots.platforms.health import note_error

WAIT_SECONDS = 1.5  # Feishu waits three for an acknowledgement

_lock = threading.Lock()
_lookups: dict[str, tuple[threading.Thread, float]] = {}


def own_id(platform: Platform) -> str:
    """Empty while Feishu has not said. Events that come together share one look-up and its deadline."""
    key = f"feishu-bot:{platform.api_base}:{platform.credential('app_id')}"
    if known := cache.get(key):
        return str(known)
    with _lock:
        if key not in _lookups or not _lookups[key][0].is_alive():
            thread = threading.Thread(target=_look_up, args=[platform, key], name="feishu-bot", daemon=True)
            thread.start()
            _lookups[key] = thread, time.monotonic() + WAIT_SECONDS
        thread, deadline = _lookups[key]
    thread.join(max(deadline - time.monotonic(), 0))
    return str(cache.get(key, ""))


def _look_up(platform: Platform, key: str) -> None:
    translation.activate(platform.bot.language)
    try:
        found = api.call(platform, "GET", "bot/v3/info")["bot"]["open_id"].text
        if not found:
            raise TemporaryError(_("The app has no bot. Add the bot feature and publish a version."))
        cache.set(key, found, None)
    except DeliveryError as error:
        note_error(platform=platform, error=str(error))
    finally:
        close_old_connections()
