"""Bots must not answer bots: each answer would call up the next."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from bots.models import Bot, Connection, Member, Message, Reply
from common.prepared import prepared

QUICK = timedelta(seconds=3)  # between an answer and its sender's next message


def note_own_id(*, bot: Bot, own_id: str) -> None:
    """On a platform that marks no bots, the site's other bots know this one by its account."""
    Connection.objects.filter(bot=bot).update(own_id=own_id)
    Member.objects.filter(external_id=own_id, conversation__bot__platform=bot.platform).update(is_bot=True)


def set_is_bot(*, member: Member, is_bot: bool) -> None:
    """Wherever the bot has met them."""
    Member.objects.filter(
        external_id=member.external_id, conversation__bot=member.conversation.bot_id
    ).update(is_bot=is_bot)


def is_one_of_ours(*, platform: str, sender: str) -> bool:
    return Connection.objects.filter(own_id=sender, bot__platform=platform).exists()


def is_in_a_loop(message: Message) -> bool:
    """Whether it continues a run of exchanges that is too long and quick for a person."""
    most = settings.QUICK_EXCHANGES
    exchanges = {message.pk: (message.received_at, message.received_at, message.text)}
    for pk, member, received_at, text, created_at, sent_at in _answered(
        message.conversation_id, most=3 * most
    ):
        if member == message.member_id:
            exchanges.setdefault(pk, (received_at, sent_at or created_at, text))
    texts = []
    for (asked_at, _, _), (_, answered_at, text) in pairwise(exchanges.values()):
        if not timedelta() <= asked_at - answered_at <= QUICK:
            break
        texts.append(text)
    repeats = max(most // 2, 1)  # the same words each time give a machine away sooner
    is_parrot = texts[:repeats] == [message.text] * repeats and not message.text.startswith("/")
    return is_parrot or len(texts) >= most


@prepared
def _answered(conversation_id: int, *, most: int) -> QuerySet[Reply, Any]:
    latest = Reply.objects.filter(conversation=conversation_id).order_by("-id")
    asked = ("message", "message__member", "message__received_at", "message__text")
    return latest.values_list(*asked, "created_at", "sent_at")[:most]
