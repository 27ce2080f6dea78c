"""Carrying out what the rules ask for. The caller holds the conversation's lock."""

from collections.abc import Iterable
from datetime import timedelta

from bots.models import Member, Message
from tickets.actions.incident_members import group_with_its_kind
from tickets.actions.reports import save_reported
from tickets.intake.rules.actions import Action, Keep, Save
from tickets.intake.rules.state import Context, to_json
from tickets.models import ContextItem, MessageContext, Ticket
from tickets.pipeline import subjects
from tickets.site.settings import Site


def apply(member: Member, actions: Iterable[Action], *, lag: timedelta = timedelta()) -> dict[str, Ticket]:
    """Write the tickets and the context, and give the tickets by key. What to say is left to `replies`.

    `lag` is how long after its sending the message came in.
    """
    conversation = member.conversation
    saved = {}
    for action in actions:
        match action:
            case Save(value):
                saved[value.key] = ticket = save_reported(
                    conversation=conversation, value=value, member=member
                )
                group_with_its_kind(ticket=ticket)
                if not (value.is_open and value.report_of(member.external_id)):
                    subjects.withdraw_confirmations(member, ticket.pk)
            case Keep(None):
                MessageContext.objects.filter(member=member).delete()
                subjects.withdraw_question(member)
            case Keep(Context() as context):
                _keep(member, context, lag)
    return saved


def _keep(member: Member, context: Context, lag: timedelta) -> None:
    row, _ = MessageContext.objects.update_or_create(
        member=member,
        defaults={
            "conversation": member.conversation,
            "data": to_json(context),
            "last_fragment_at": context.at,
            "expires_at": context.at + lag + Site.of(member.conversation).settings.lifetime,
        },
    )
    messages = list(Message.objects.filter(pk__in=context.messages).values_list("pk", flat=True))
    row.items.exclude(message__in=messages).delete()
    items = [ContextItem(context=row, message_id=message) for message in messages]
    ContextItem.objects.bulk_create(items, ignore_conflicts=True)
