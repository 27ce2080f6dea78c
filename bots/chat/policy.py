"""When the bot may speak."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from bots import live
from bots.conversations import lock_conversation
from bots.models import Conversation, Message, Topic


def is_asked(message: Message) -> bool:
    return message.wants == Message.Wants.AGENT


def is_addressed(message: Message) -> bool:
    return message.mentioned or bool(message.wants)


def is_stale(message: Message) -> bool:
    age = timezone.now() - message.sent_at
    return not is_asked(message) and age.total_seconds() > message.conversation.bot.stale_seconds


def reason_to_keep_quiet(conversation: Conversation, messages: Sequence[Message]) -> str:
    """Asked before the run, and again before its answer is sent. Empty if the bot may answer."""
    if any(map(is_asked, messages)):
        return ""
    if conversation.muted:
        return "muted"
    if conversation.mode == Conversation.Mode.QUIET and not any(each.mentioned for each in messages):
        return "quiet"
    if not any(map(is_addressed, messages)) and _staff_are_talking(conversation, messages[-1].topic):
        return "staff_talking"
    return ""


def _staff_are_talking(conversation: Conversation, topic: Topic | None) -> bool:
    """To people, here. Their commands and their questions to the bot do not count."""
    bot = conversation.bot
    since = timezone.now() - timedelta(seconds=bot.staff_quiet_seconds)
    if conversation.desk_spoke_at and conversation.desk_spoke_at > since:
        return True
    if not (bot.staff and bot.staff_quiet_seconds):
        return False
    said = (
        Message.objects.filter(member=OuterRef("pk"), topic=topic, kind=Message.Kind.MESSAGE, mentioned=False)
        .filter(app="")
        .order_by("-id")
    )
    staff = conversation.members.filter(external_id__in=bot.staff)
    return staff.alias(spoke_at=Subquery(said.values("sent_at")[:1])).filter(spoke_at__gt=since).exists()


@transaction.atomic
def set_muted(*, conversation: Conversation, muted: bool) -> None:
    """Stop or resume the bot's chat. Reports, emergencies, notices and commands are not affected."""
    lock_conversation(conversation)
    conversation.muted = muted
    conversation.save(update_fields=["muted"])
    live.conversation_changed(conversation.pk)
