from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.history import Change, lock
from tickets.models import Ticket, TicketEvent

LONGEST_NOTE = 2000


@transaction.atomic
def add_note(*, ticket: Ticket, actor: Actor, text: str, for_crew: bool = False) -> Ticket:
    """In any status. Reporters never see it."""
    lock(ticket)
    if not 0 < len(text := text.strip()) <= LONGEST_NOTE:
        raise Refused(_("Write a note of at most %(count)d characters.") % {"count": LONGEST_NOTE})
    kind = TicketEvent.Kind.CREW_NOTE if for_crew else TicketEvent.Kind.NOTED
    Change(ticket).record(kind, actor, note=text)
    return ticket
