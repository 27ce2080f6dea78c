"""Carrying out what the rules ask for. The caller holds the conversation's lock."""

from collections.abc import Iterable
from datetime import timedelta

from bots.models import Member
from tickets.actions import subjects
from tickets.actions.contexts import drop_context, keep_context
from tickets.actions.reports import save_reported
from tickets.intake.rules.actions import Action, Keep, Save
from tickets.intake.rules.state import Context
from tickets.models import Ticket


def apply(member: Member, actions: Iterable[Action], *, lag: timedelta = timedelta()) -> dict[str, Ticket]:
    """Write the tickets and the context, and give the tickets by key. What to say is left to `replies`.

    `lag` is how long after its sending the message came in.
    """
    saved = {}
    for action in actions:
        match action:
            case Save(value):
                saved[value.key] = ticket = save_reported(value=value, member=member)
                if not (value.is_open and value.report_of(member.external_id)):
                    subjects.withdraw_confirmations(member, ticket.pk)
            case Keep(None):
                drop_context(member=member)
            case Keep(Context() as context):
                keep_context(member=member, context=context, lag=lag)
    return saved
