"""Trouble that a person should hear of. This app only raises it; an upper one decides who is told."""

import logging
from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal
from django_stubs_ext import StrOrPromise

from bots.models import Bot

logger = logging.getLogger(__name__)

alert_raised = Signal()  # with `alert`, after the commit


@dataclass(frozen=True)
class Alert:
    bot: Bot
    key: str  # the same for the same trouble, such as "parked:17"
    text: StrOrPromise  # lazy, so that it is translated for whoever reads it


def raise_alert(*, bot: Bot, key: str, text: StrOrPromise) -> None:
    # Not its text, which can quote what a platform or a provider said of a message.
    logger.warning("bot %s raised the alert %s; the admin's Alerts page says why", bot.slug, key)
    transaction.on_commit(lambda: alert_raised.send_robust(Alert, alert=Alert(bot, key, text)))
