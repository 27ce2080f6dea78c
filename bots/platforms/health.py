"""Whether each bot can hear its groups: for the admin, and for an alert when it cannot."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import models, transaction
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bots.alerts import raise_alert
from bots.models import Bot, Connection
from bots.platforms.base import Platform, platform_of
from common.text import storable

logger = logging.getLogger(__name__)

LONGEST_ERROR = 500
SAME_ERROR_SECONDS = 60


class State(models.TextChoices):
    CONNECTED = "connected", _("Connected")
    DOWN = "down", _("Not connected")
    READY = "ready", _("Ready")  # it is called, so there is no connection to watch
    INCOMPLETE = "incomplete", _("Credentials missing")
    OFF = "off", _("Switched off")


@dataclass(frozen=True)
class Health:
    state: State
    since: datetime | None = None
    error: str = ""
    error_at: datetime | None = None


def health_of(bot: Bot) -> Health:
    """It needs no query after `select_related("connection")`."""
    platform = platform_of(bot)
    row: Connection | None = getattr(bot, "connection", None)
    state, since = State.DOWN, row.since if row else None
    if not platform.is_ready:
        state, since = State.INCOMPLETE if bot.enabled else State.OFF, None
    elif not platform.keeps_connection:
        state, since = State.READY, None
    elif row and row.is_up and row.leased_until > timezone.now():
        state = State.CONNECTED
    elif row and row.is_up:
        since = row.leased_until
    return Health(state, since, row.error if row else "", row.error_at if row else None)


def note_error(*, platform: Platform, error: str) -> None:
    """Keep it for the bot's page. Strangers can cause errors, so a repeated one is not written again."""
    error = storable(platform.without_secrets(error))[:LONGEST_ERROR]
    key = f"connection-error:{platform.bot.pk}:{hash(error)}"
    if cache.add(key, True, SAME_ERROR_SECONDS):
        logger.warning("bot %s: %s", platform.bot.slug, error)
        values = {"error": error, "error_at": timezone.now()}
        Connection.objects.update_or_create(bot_id=platform.bot.pk, defaults=values)


def alert_of_outages() -> None:
    """Raise one alert for each outage that has lasted a while."""
    now = timezone.now()
    for bot in Bot.objects.select_related("connection"):
        health = health_of(bot)
        if health.state != State.DOWN:
            if health.state != State.CONNECTED and hasattr(bot, "connection"):
                # No connection is expected, so an outage can only start from here.
                Connection.objects.filter(bot=bot).update(is_up=False, since=now, alerted=False)
        elif health.since is None:
            Connection.objects.get_or_create(bot=bot)
        elif now - health.since > timedelta(seconds=settings.CONNECTION_ALERT_SECONDS):
            alert_of_outage(bot=bot, error=health.error if (health.error_at or now) >= health.since else "")


@transaction.atomic
def alert_of_outage(*, bot: Bot, error: str) -> None:
    if Connection.objects.filter(bot=bot, alerted=False).update(alerted=True):
        raise_connection_alert(bot=bot, error=error)


def raise_connection_alert(*, bot: Bot, error: str) -> None:
    text = _("Bot {bot} is not connected, so it hears no reports. {error}")
    raise_alert(bot=bot, key=f"connection:{bot.pk}", text=format_lazy(text, bot=bot, error=error))


def reconnect(*, bot: Bot) -> None:
    """Make its holder let go. The lease runs on until then, so that the next one does not overlap."""
    Connection.objects.filter(bot=bot).update(holder="")
