from django.db import transaction

from tests.support.pipeline import send
from tickets.actions.flags import raise_flag
from tickets.intake.rules import state
from tickets.models import ConversationSettings


def flagged(bot, text, reason="report", *, about=None, **fields):
    """Flag a message, whatever the reader would make of it."""
    name, is_direct = fields.setdefault("conversation", "g1"), fields.get("is_direct", False)
    group, _ = bot.conversations.get_or_create(external_id=name, defaults={"is_direct": is_direct})
    ConversationSettings.objects.update_or_create(conversation=group, defaults={"enabled": False})
    message = send(bot, text, **fields)
    ConversationSettings.objects.filter(conversation=group).update(enabled=True)
    sender, key = message.member.external_id, about.key if about else ""
    value = state.Flag(str(message.pk), sender, message.sent_at, state.Reason(reason), key)
    with transaction.atomic():
        return raise_flag(conversation=message.conversation, value=value)
