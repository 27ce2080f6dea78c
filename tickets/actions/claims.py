"""Who has a ticket in hand."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models.conversations import NAME_LENGTH
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.assignments import set_assignee
from tickets.actions.history import Change
from tickets.actions.transitions import lock_pending
from tickets.models import Ticket, TicketEvent
from tickets.site.people import Assignee


@transaction.atomic
def take(*, ticket: Ticket, actor: Actor, note: str = "", over: bool = False) -> Ticket:
    """It ends an emergency's alerts. Only with `over` is it taken from somebody else.

    One of the crew who takes an order that is nobody's becomes its assignee.
    """
    lock_pending(ticket)
    if ticket.is_taken and not (over or _is_past_review(ticket) or _waits_for(actor, ticket)):
        text = _("%(name)s has already taken #%(number)s.")
        raise Refused(text % {"name": ticket.taken_by, "number": ticket.pk})
    change = Change(ticket)
    ticket.taken_by, ticket.taken_by_user_id = actor.name[:NAME_LENGTH], actor.user_id
    ticket.taken_at = timezone.now()
    if actor.member and ticket.is_ordered and not ticket.assignee:
        set_assignee(ticket, Assignee.of_member(actor.member))
    change.record(TicketEvent.Kind.TAKEN, actor, note=note)
    return ticket


def _waits_for(actor: Actor, ticket: Ticket) -> bool:
    return bool(ticket.assignee) and ticket.assignee_name == actor.name != ticket.taken_by


def _is_past_review(ticket: Ticket) -> bool:
    """Who took it only to review it does not keep it from the crew."""
    return bool(ticket.taken_at and ticket.approved_at and ticket.taken_at <= ticket.approved_at)


@transaction.atomic
def release(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    lock_pending(ticket)
    if not ticket.is_taken:
        raise Refused(_("Nobody has taken #%(number)s.") % {"number": ticket.pk})
    change = Change(ticket)
    ticket.clear_taker()
    change.record(TicketEvent.Kind.RELEASED, actor, note=note)
    return ticket
