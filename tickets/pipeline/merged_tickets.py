"""After a merge, a sender's ticket may belong to another group. They can still follow it up from theirs."""

from dataclasses import replace

from bots.conversations import locked_conversations
from bots.inbox.handlers import NotYet
from bots.models import Member
from tickets.intake.reading import Act
from tickets.intake.rules.state import OWN_TICKETS, State
from tickets.models import Ticket
from tickets.models.values import as_values

FOLLOW_UPS = (Act.STILL_BROKEN, Act.ASK_STATUS, Act.CANCEL, Act.CANCEL_ALL, Act.FIXED)
LOCK_PAUSE = 0.2


def with_tickets_elsewhere(state: State, member: Member) -> State:
    """It takes those groups' locks. Our own is held already, out of order, so it must not wait for them."""
    elsewhere = Ticket.objects.filter(reporters__member=member).exclude(conversation=member.conversation_id)
    latest = elsewhere.order_by("-reporters__last_report_at")[:OWN_TICKETS]
    if not (groups := dict(latest.values_list("pk", "conversation"))):
        return state
    free = locked_conversations().select_for_update(no_key=True, skip_locked=True)
    if len(free.filter(pk__in=groups.values()).only("pk")) < len(set(groups.values())):
        raise NotYet(LOCK_PAUSE)
    return replace(state, tickets=state.tickets + as_values(elsewhere.filter(pk__in=groups)))
