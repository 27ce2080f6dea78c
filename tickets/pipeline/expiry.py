"""Contexts end by themselves. One with a fault in it goes to staff as an incomplete ticket."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from bots.conversations import lock_conversation
from bots.models import Member, Message
from tickets.intake.rules import expire
from tickets.models import MessageContext
from tickets.pipeline.decisions import apply
from tickets.site.settings import Site

logger = logging.getLogger(__name__)

MOST_A_TICK = 500


def expire_contexts() -> None:
    due = _due(timezone.now()).prefetch_related("member__conversation__bot")
    for row in due.order_by("expires_at")[:MOST_A_TICK]:
        try:
            _expire(row.member)
        except Exception:
            logger.exception("context %s could not be ended", row.pk)


def _due(now: datetime) -> QuerySet[MessageContext]:
    """A sender's unread message may yet complete the context, and was perhaps sent in good time."""
    unread = Message.objects.filter(
        member=OuterRef("member"), state=Message.State.QUEUED, lane__startswith="sender:"
    )
    return MessageContext.objects.filter(~Exists(unread), expires_at__lte=now)


@transaction.atomic
def _expire(member: Member) -> None:
    lock_conversation(member.conversation)
    if row := _due(timezone.now()).filter(member=member).first():
        context, settings = row.value, Site.of(member.conversation).settings
        apply(member, expire(context, context.at + settings.lifetime, settings))
