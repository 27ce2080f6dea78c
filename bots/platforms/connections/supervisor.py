"""Dials every bot that needs it and that no other process holds, and dials again when a connection ends."""

import asyncio
import logging
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial

from channels.db import database_sync_to_async
from django.db import close_old_connections
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bots.models import Bot, Connection
from bots.outbox.errors import DeliveryError, TemporaryError
from bots.platforms.base import platform_of
from bots.platforms.connections.link import WATCH_SECONDS, Evicted, Link, LinkClosed
from bots.platforms.health import alert_of_outage

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 60
STEADY_SECONDS = 30  # a connection that lasted this long is dialled again at once
STOP_SECONDS = 2


def end_all_leases() -> None:
    """For a site of one process, at its start: whoever held them has died."""
    Connection.objects.filter(leased_until__gt=timezone.now()).update(holder="", leased_until=timezone.now())


async def supervise() -> None:
    """Runs until it is cancelled, and then lets go of its bots."""
    loop = asyncio.get_running_loop()
    threads: dict[Link, threading.Thread] = {}
    # It can wait for a connection to end, which must not hold up the thread that all consumers share.
    on_own_thread = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(1))
    try:
        while True:
            try:
                await on_own_thread(_dial_free_bots)(threads, loop)
            except Exception:
                logger.exception("the bots' connections could not be checked")
            await asyncio.sleep(WATCH_SECONDS)
    finally:
        await on_own_thread(_let_go)(threads)


def _dial_free_bots(threads: dict[Link, threading.Thread], loop: asyncio.AbstractEventLoop) -> None:
    _let_go({link: threads.pop(link) for link in list(threads) if link.closed.is_set()})
    for bot in _free_bots(timezone.now(), tuple(link.bot.pk for link in threads)):
        platform = platform_of(bot)
        if platform.dials and platform.is_ready and (link := Link(bot, loop)).claim():
            threads[link] = threading.Thread(target=_hold, args=[link], name=f"dial-{bot.slug}", daemon=True)
            threads[link].start()


def _free_bots(now: datetime, ours: tuple[int, ...]) -> QuerySet[Bot]:
    return Bot.objects.filter(enabled=True).exclude(connection__leased_until__gt=now).exclude(pk__in=ours)


def _let_go(threads: dict[Link, threading.Thread]) -> None:
    for link in threads:
        link.close()
    deadline = time.monotonic() + STOP_SECONDS
    for link, thread in threads.items():
        thread.join(max(deadline - time.monotonic(), 0))
        if thread.is_alive():  # in a long poll, whose result it will throw away
            link.release()


def _hold(link: Link) -> None:
    translation.activate(link.bot.language)
    pause = FIRST_PAUSE_SECONDS
    try:
        while not link.closed.is_set():
            started = time.monotonic()
            asked_for, was_up = _listen_once(link)
            if was_up and time.monotonic() - started > STEADY_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            else:
                link.closed.wait(max(asked_for, pause * random.uniform(0.5, 1)))
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
    except Evicted:
        error = _("Another program connected as this bot. Stop that one, then choose Reconnect.")
        link.down(error)
        alert_of_outage(bot=link.bot, error=error)
        close_old_connections()
        link.closed.wait()
    finally:
        link.release()


def _listen_once(link: Link) -> tuple[float, bool]:
    """Returns the pause that the platform asked for, and whether the connection had come up."""
    error, asked_for = "", 0.0
    try:
        link.platform.listen(link)
    except LinkClosed:
        pass
    except DeliveryError as failure:
        error = str(failure)
        asked_for = (failure.retry_after or 0) if isinstance(failure, TemporaryError) else 0
    except Evicted:
        raise
    except Exception as failure:
        logger.exception("the connection of bot %s failed", link.bot.slug)
        error = _("The connection failed (%s).") % type(failure).__name__
    was_up = link.is_up
    link.down("" if link.closed.is_set() else error)
    return asked_for, was_up
