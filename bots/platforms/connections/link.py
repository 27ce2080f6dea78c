import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from bots.inbox.incoming import Incoming
from bots.lanes.leases import lease_end
from bots.lanes.outages import DATABASE_FAILURES
from bots.models import Bot, Connection
from bots.platforms import events
from bots.platforms.base import platform_of
from bots.platforms.connections.calls import Calls, NotConnected
from bots.platforms.connections.reply_queue import Sender
from bots.platforms.health import note_error
from common.prepared import first, prepared

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1
DATABASE_PAUSE_SECONDS = 1

_held: dict[int, "Link"] = {}


class LinkClosed(Exception):
    """The message was not stored, so it must not be acknowledged."""


class Evicted(Exception):
    """Another program has connected as this bot. Dialling again would only start a tug of war."""


def calls_of(bot: Bot) -> Calls:
    """The way to call the platform over the socket that this process holds."""
    link = _held.get(bot.pk)
    if link is None or link.calls is None:
        raise NotConnected
    return link.calls


@prepared
def _bots(pk: int) -> QuerySet[Bot]:
    return Bot.objects.filter(pk=pk)


@prepared
def _bots_held_by(pk: int, holder: str) -> QuerySet[Bot]:
    return Bot.objects.filter(pk=pk, connection__holder=holder)


class Link:
    """This process's right to be a bot's one connection.

    It closes when the bot's platform or credentials change, when the bot is switched off,
    or when the lease passes to another process.
    """

    def __init__(self, bot: Bot, loop: asyncio.AbstractEventLoop) -> None:
        self.bot = bot
        self.platform = platform_of(bot)
        self.closed = threading.Event()
        self.on_close: Callable[[], object] = lambda: None
        self.calls: Calls | None = None
        self.is_up = False
        self._loop = loop
        self._holder = secrets.token_hex(16)
        self._sender: Sender | None = None

    def claim(self, *, by_force: bool = False) -> bool:
        """Take the lease if it is free. A client that dials in has given up its older socket, hence force."""
        now = timezone.now()
        with self._writing():
            row, _ = Connection.objects.select_for_update().get_or_create(
                bot_id=self.bot.pk, defaults={"leased_until": now}
            )
            if row.leased_until > now and not by_force:
                return False
            if row.is_up:
                row.is_up, row.since = False, min(row.leased_until, now)
            row.holder, row.leased_until = self._holder, lease_end()
            row.save()
        if older := _held.get(self.bot.pk):
            older.close()
        _held[self.bot.pk] = self
        threading.Thread(target=self._watch, name=f"watch-{self.bot.slug}", daemon=True).start()
        return True

    def up(self, calls: Calls | None = None) -> None:
        """The platform is listening: waiting replies may go."""
        if self.is_up or self.closed.is_set():
            return
        with self._writing():
            self._own_row().update(is_up=True, since=timezone.now(), alerted=False)
        self.is_up, self.calls = True, calls
        if self.platform.sends_over_socket:
            self._sender = Sender(self.platform.queue, self._loop)

    def down(self, error: str = "") -> None:
        self._stop_sending()
        was_up, self.is_up = self.is_up, False
        try:
            with self._writing():
                if was_up:
                    self._own_row().update(is_up=False, since=timezone.now())
                if error:
                    note_error(platform=self.platform, error=error)
        except DATABASE_FAILURES:
            logger.warning("bot %s is down, and so is the database", self.bot.slug)

    def warn(self, error: str) -> None:
        """Show it on the bot's page, and stay connected."""
        with self._writing():
            note_error(platform=self.platform, error=error)

    def receive(self, incoming: Incoming | None) -> None:
        """Store a message, waiting for the database if need be. Then it may be acknowledged."""
        while incoming:
            try:
                bot = first(_bots(self.bot.pk))
                if not (bot and self._is_unchanged(bot)):
                    self.close()
                    raise LinkClosed
                events.receive(platform=platform_of(bot), incoming=incoming)
                return
            except DATABASE_FAILURES:
                logger.warning("bot %s waits for the database", self.bot.slug)
            finally:
                close_old_connections()
            if self.closed.wait(DATABASE_PAUSE_SECONDS):
                raise LinkClosed

    def close(self) -> None:
        """Ask whoever holds the socket to end it, and then to `release`. Any thread may."""
        self.closed.set()
        self._stop_sending()
        self.on_close()

    def release(self) -> None:
        self.closed.set()
        self.down()
        if _held.get(self.bot.pk) is self:
            del _held[self.bot.pk]
        with suppress(*DATABASE_FAILURES), self._writing():  # then the lease runs out
            ours = Connection.objects.filter(bot=self.bot, holder__in=[self._holder, ""])
            ours.filter(is_up=True).update(is_up=False, since=timezone.now())
            ours.update(holder="", leased_until=timezone.now())

    def _stop_sending(self) -> None:
        sender, self._sender = self._sender, None
        if sender:
            sender.stop()

    def _watch(self) -> None:
        lease_seconds = settings.LANE_LEASE_SECONDS
        renewed_at = time.monotonic()
        while not self.closed.wait(min(WATCH_SECONDS, lease_seconds / 3)):
            now = time.monotonic()
            try:
                bot = first(_bots_held_by(self.bot.pk, self._holder))
                if not (bot and self._is_unchanged(bot)):
                    self.close()
                elif now - renewed_at >= lease_seconds / 3:
                    self._own_row().update(leased_until=lease_end())
                    renewed_at = now
                    if sender := self._sender:
                        sender.wake()  # in case its wake-up calls are being lost
            except Exception as error:
                logger.warning("the lease of bot %s was not renewed: %r", self.bot.slug, error)
                if now - renewed_at >= lease_seconds:
                    self.close()
            finally:
                close_old_connections()

    def _is_unchanged(self, bot: Bot) -> bool:
        return bot.enabled and (bot.platform, bot.credentials) == (self.bot.platform, self.bot.credentials)

    def _own_row(self) -> QuerySet[Connection]:
        return Connection.objects.filter(bot=self.bot, holder=self._holder)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """These threads spend their lives waiting, so they hand the database connection back each time."""
        try:
            with transaction.atomic():
                yield
        finally:
            close_old_connections()
