"""Limits for the ways in that can say "slow down". Each process counts by itself, so Redis is not needed."""

import hashlib
import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from bots.models import Bot

WINDOW_SECONDS = 60


class TooFast(Exception):
    def __init__(self, reason: str, *, retry_after: float) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def count_message(*, bot: Bot, conversation: str, sender: str) -> None:
    """Raises `TooFast`. What a flooding sender is refused does not count against the group."""
    window, elapsed = divmod(time.time(), WINDOW_SECONDS)
    limits = [
        ((conversation, sender), settings.SENDER_RATE_LIMIT, _("A sender may send %d messages a minute.")),
        ((conversation,), settings.CONVERSATION_RATE_LIMIT, _("A conversation takes %d messages a minute.")),
    ]
    for who, limit, reason in limits:
        key = "rate:" + hashlib.sha256(repr((window, bot.pk, who)).encode()).hexdigest()
        if not cache.add(key, 1, timeout=2 * WINDOW_SECONDS) and cache.incr(key) > limit:
            raise TooFast(reason % limit, retry_after=WINDOW_SECONDS - elapsed)
