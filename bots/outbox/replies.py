from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bots import live
from bots.alerts import raise_alert
from bots.lanes.leases import Due, lane_key, schedule
from bots.models import Conversation, Message, Reply, Topic
from bots.outbox.delivery import Outbox, send_again
from bots.platforms.base import platform_of
from bots.text import storable

STILL_READING_PAUSE = timedelta(seconds=0.5)


@transaction.atomic(savepoint=False)
def say(
    *,
    conversation: Conversation,
    text: str,
    message: Message | None = None,
    topic: Topic | None = None,
    subject: str = "",
    settles: bool = False,
    held_until: datetime | None = None,
    **fields: Any,
) -> Reply:
    """Put a reply in the outbox; in shadow mode, only on record.

    One that `settles` waits until the sender of `message` has been quiet for a while.
    It takes the place of an unsent one with the same `subject`.
    """
    reply = Reply(
        conversation=conversation,
        lane=lane_key("replies", conversation.pk),
        text=storable(text),
        message=message,
        topic=topic,
        subject=subject,
        settles=settles and conversation.bot.settle_seconds > 0,
        **fields,
    )
    if held_until:
        reply.held_until = held_until
    elif reply.settles and message:
        reply.held_until = message.received_at + timedelta(seconds=conversation.bot.settle_seconds)

    if conversation.mode == Conversation.Mode.SHADOW:
        reply.state = Reply.State.WITHHELD
    else:
        schedule(reply.lane, Due(platform_of(conversation.bot).queue, reply.held_until))
    if subject:
        withdraw(conversation=conversation, subject=subject)
    reply.save()
    return reply


def withdraw(*, conversation: Conversation, subject: str) -> int:
    """Drop the replies on a subject that no attempt has been made to send. Returns how many."""
    return Reply.objects.filter(
        state=Reply.State.PENDING, lane=lane_key("replies", conversation.pk), subject=subject, attempts=0
    ).update(state=Reply.State.REPLACED)


def send_reply_again(*, reply: Reply) -> bool:
    return send_again(row=reply, queue=platform_of(reply.conversation.bot).queue)


class ReplyOutbox(Outbox[Reply]):
    def rows(self) -> QuerySet[Reply]:
        return Reply.objects.select_related("conversation__bot", "message__member", "topic")

    def queue(self, row: Reply) -> str:
        return platform_of(row.conversation.bot).queue

    def deduplicates(self, row: Reply) -> bool:
        return platform_of(row.conversation.bot).deduplicates

    def hold(self, row: Reply) -> datetime | None:
        if not (row.settles and row.message) or row.attempts:
            return None
        now = timezone.now()
        latest = Message.objects.filter(member=row.message.member).latest("id")
        quiet_at = latest.received_at + timedelta(seconds=row.conversation.bot.settle_seconds)
        if latest.state == Message.State.QUEUED and latest.lane == lane_key("sender", latest.member_id):
            return max(quiet_at, now + STILL_READING_PAUSE)
        return quiet_at if quiet_at > now else None

    def send(self, row: Reply) -> None:
        sent = platform_of(row.conversation.bot).send(row)
        row.external_id = sent.message_id
        if row.topic and sent.topic_id:
            row.topic.external_id = sent.topic_id

    def finished(self, row: Reply) -> None:
        if row.state != Reply.State.SENT:
            raise_alert(
                bot=row.conversation.bot,
                key=f"reply:{row.conversation_id}",
                text=format_lazy(_("Reply {id} was not delivered: {error}"), id=row.pk, error=row.error),
            )
        elif row.topic and row.topic.external_id:
            Topic.objects.filter(pk=row.topic.pk, external_id="").update(external_id=row.topic.external_id)
        live.conversation_changed(row.conversation_id)
