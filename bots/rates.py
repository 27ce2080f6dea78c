"""Limits for the ways in that can say "slow down". Each process counts by itself, so Redis is not needed."""

import threading
import time
from collections import Counter
from functools import lru_cache

from django.conf import settings
from django.utils.translation import gettext as _

from bots.models import Bot

WINDOW_SECONDS = 60

_lock = threading.Lock()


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
    with _lock:
        counts = counts_in(window)
        for who, limit, reason in limits:
            counts[bot.pk, who] += 1
            if counts[bot.pk, who] > limit:
                raise TooFast(reason % limit, retry_after=WINDOW_SECONDS - elapsed)


@lru_cache(maxsize=1)
def counts_in(window: float) -> Counter[tuple[int, tuple[str, ...]]]:
    """Only the present minute's are kept. Django's cache would hold on to the expired ones."""
    return Counter()
