"""Whose job a ticket is. Whether they have it in hand yet is a matter for `claims`."""

from django.db import transaction

from bots.models.conversations import NAME_LENGTH
from tickets.actions.actors import Actor
from tickets.actions.history import Change
from tickets.actions.transitions import lock_pending
from tickets.models import Ticket, TicketEvent
from tickets.site.people import Assignee


@transaction.atomic
def assign(
    *, ticket: Ticket, actor: Actor, to: Assignee | None, note: str = "", order_follows: bool = False
) -> Ticket:
    """The assignee is told, unless an order follows at once to tell them. `to=None` unassigns it."""
    lock_pending(ticket)
    change, earlier = Change(ticket), assignee_of(ticket)
    if (earlier and (earlier.id, earlier.user_id)) == (to and (to.id, to.user_id)):
        return ticket
    if earlier:
        ticket.job_links_ended += 1
        if ticket.taken_by == earlier.name:
            ticket.clear_taker()
    set_assignee(ticket, to)
    taken_from = earlier.id if earlier and not earlier.user_id else ""
    change.record(
        TicketEvent.Kind.ASSIGNED, actor, note=note, taken_from=taken_from, order_follows=order_follows
    )
    return ticket


def assignee_of(ticket: Ticket) -> Assignee | None:
    if not ticket.assignee:
        return None
    return Assignee(ticket.assignee, ticket.assignee_name, ticket.assignee_user_id)


def set_assignee(ticket: Ticket, to: Assignee | None) -> None:
    ticket.assignee, name, ticket.assignee_user_id = to or Assignee("", "")
    ticket.assignee_name = name[:NAME_LENGTH]
