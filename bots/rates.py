"""Limits for the ways in that can say "slow down". Each process counts by itself, so Redis is not needed."""

import threading
import time
from collections import Counter
from collections.abc import Hashable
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
    limit = settings.SENDER_RATE_LIMIT
    if wait := count(bot.pk, conversation, sender, limit=limit):
        raise TooFast(_("A sender may send %d messages a minute.") % limit, retry_after=wait)
    limit = settings.CONVERSATION_RATE_LIMIT
    if wait := count(bot.pk, conversation, limit=limit):
        raise TooFast(_("A conversation takes %d messages a minute.") % limit, retry_after=wait)


def count(*who: Hashable, limit: int) -> float:
    """Count one more. If that is past this minute's limit, returns the seconds until the next minute."""
    window, elapsed = divmod(time.time(), WINDOW_SECONDS)
    with _lock:
        counts = counts_in(window)
        counts[who] += 1
        return WINDOW_SECONDS - elapsed if counts[who] > limit else 0


@lru_cache(maxsize=1)
def counts_in(window: float) -> Counter[Hashable]:
    """Only the present minute's are kept. Django's cache would hold on to the expired ones."""
    return Counter()
