"""Carrying out what the rules ask for. The caller holds the conversation's lock."""

from collections.abc import Iterable
from datetime import timedelta

from bots.models import Member, Message
from tickets.actions import subjects
from tickets.actions.contexts import drop_context, keep_context
from tickets.actions.flags import raise_flag, settle_flags
from tickets.actions.reports import note_news, save_reported
from tickets.intake.rules.actions import Action, Close, Keep, Mark, Raise, Save, Settle
from tickets.intake.rules.state import Context
from tickets.models import Ticket


def apply(member: Member, actions: Iterable[Action], *, message: Message | None = None) -> dict[str, Ticket]:
    """Write the tickets, the context and the flags, and give the tickets by key."""
    saved: dict[str, Ticket] = {}
    conversation = member.conversation
    for action in actions:
        match action:
            case Save(value):
                saved[value.key] = ticket = save_reported(value=value, member=member)
                if not (value.is_open and value.report_of(member.external_id)):
                    subjects.withdraw_confirmations(member, ticket.pk)
            case Keep(None):
                drop_context(member=member)
            case Keep(Context() as context):
                lag = message.received_at - message.sent_at if message else timedelta()
                keep_context(member=member, context=context, lag=lag)
            case Close(sender):
                drop_context(member=conversation.members.get(external_id=sender))
            case Raise(flag):
                raise_flag(conversation=conversation, value=flag)
            case Settle(messages):
                settle_flags(messages=messages)
            case Mark(key, news) if message:
                note_news(
                    ticket=saved.setdefault(key, Ticket.objects.get(key=key)), news=news, message=message
                )
    return saved
