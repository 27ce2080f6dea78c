from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from bots import live
from bots.models import Bot, Conversation, Member, Topic
from common.prepared import prepared


def locked_conversations() -> QuerySet[Conversation]:
    """Whoever changes a conversation's state takes this lock first. Rows that point at it are not held up."""
    return Conversation.objects.select_for_update(no_key=True, of=["self"])


@prepared
def _locked_by_id(pk: int) -> QuerySet[Conversation]:
    return locked_conversations().filter(pk=pk)


def lock_conversation(conversation: Conversation) -> None:
    """Lock it and read its own fields again. What it has loaded of its bot is kept."""
    (fresh,) = _locked_by_id(conversation.pk)
    for field in Conversation._meta.concrete_fields:
        setattr(conversation, field.attname, getattr(fresh, field.attname))


def lock_conversations(conversations: Iterable[Conversation]) -> None:
    """Always in the order of their ids, so that two callers cannot deadlock."""
    for conversation in sorted(set(conversations), key=lambda each: each.pk):
        lock_conversation(conversation)


def lock_bot(bot_id: int) -> None:
    """For work that spans a bot's conversations, where one's lock keeps nobody out of the others."""
    Bot.objects.select_for_update(no_key=True).only("pk").get(pk=bot_id)


@transaction.atomic
def set_mode(*, conversation: Conversation, mode: str) -> None:
    """How much the bot says there from now on. What it withheld in shadow mode is not sent."""
    lock_conversation(conversation)
    conversation.mode = mode
    conversation.save(update_fields=["mode"])
    live.conversation_changed(conversation.pk)


@prepared
def members_with_id(conversation_id: int, sender: str) -> QuerySet[Member]:
    return Member.objects.filter(conversation=conversation_id, external_id=sender)


def open_topic(*, conversation: Conversation) -> Topic:
    return Topic.objects.create(conversation=conversation, opened_by_bot=True)
