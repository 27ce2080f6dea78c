"""Fetching from a platform whose callbacks only announce news. A lane keeps that to one worker a bot."""

import logging
from abc import abstractmethod
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils import timezone, translation

from bots.lanes.leases import Due, lane_key, schedule
from bots.lanes.outages import outlasts_the_database
from bots.lanes.workers import Worker
from bots.models import Bot, Cursor, Queue
from bots.outbox.errors import DeliveryError
from bots.platforms.base import Platform, platform_of
from bots.platforms.health import note_error, raise_connection_alert

logger = logging.getLogger(__name__)

ANYWAY_AFTER = timedelta(minutes=5)  # an announcement can be lost
SHORTEST_PAUSE = timedelta(seconds=1)


class Page(NamedTuple):
    position: str
    has_more: bool


class Pulled(Platform):
    @abstractmethod
    def pull(self, cursor: Cursor) -> Page:
        """Fetch one page and pass it to `events.receive`, or raise a `DeliveryError`.

        The cursor moves only afterwards, so a crash repeats the page and loses none of it.
        """


@transaction.atomic
def announce(*, bot: Bot, token: str) -> None:
    """Once this returns, the platform may be acknowledged."""
    now = timezone.now()
    schedule(lane_key("pull", bot.pk), Due(Queue.NETWORK, now))
    Cursor.objects.update_or_create(bot=bot, defaults={"announced_at": now, "token": token})


class PullWorker(Worker):
    repeatable = True

    def run(self) -> None:
        cursor = Cursor.objects.select_related("bot").filter(bot=self.lease.number).first()
        platform = platform_of(cursor.bot) if cursor else None
        if not (cursor and isinstance(platform, Pulled)):
            with transaction.atomic():
                self.lease.release(None)
            return
        close_old_connections()
        try:
            with translation.override(cursor.bot.language):
                page = platform.pull(cursor) if platform.is_ready else Page(cursor.position, False)
        except DeliveryError as error:
            self._fail(cursor, platform, str(error))
        except Exception as error:
            logger.exception("bot %s could not read what it fetched", cursor.bot.slug)
            self._fail(cursor, platform, type(error).__name__)
        else:
            self._advance(cursor, page)

    def recover(self) -> None:
        self._again_in(timedelta())

    @outlasts_the_database
    @transaction.atomic
    def _advance(self, cursor: Cursor, page: Page) -> None:
        self.lease.confirm()
        row = Cursor.objects.filter(pk=cursor.pk)
        row.update(position=page.position, failing_since=None)
        is_all = not page.has_more and row.filter(announced_at=cursor.announced_at).exists()
        self._again_in(ANYWAY_AFTER if is_all else timedelta())

    @outlasts_the_database
    @transaction.atomic
    def _fail(self, cursor: Cursor, platform: Platform, error: str) -> None:
        self.lease.confirm()
        now, error = timezone.now(), platform.without_secrets(error)
        since = cursor.failing_since or now
        Cursor.objects.filter(pk=cursor.pk).update(failing_since=since)
        note_error(platform=platform, error=error)
        if now - since >= timedelta(seconds=settings.CONNECTION_ALERT_SECONDS):
            raise_connection_alert(bot=cursor.bot, error=error)
        self._again_in(min(max(now - since, SHORTEST_PAUSE), ANYWAY_AFTER))

    def _again_in(self, pause: timedelta) -> None:
        self.lease.release(Due(Queue.NETWORK, timezone.now() + pause))
