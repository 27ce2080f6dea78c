"""A whole incident in one action. Each function returns the tickets that it acted on."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions import notices, staff_messages, transitions
from tickets.actions.actors import Actor
from tickets.actions.history import lock
from tickets.models import Incident, Ticket, TicketEvent

Kind = TicketEvent.Kind


@transaction.atomic
def approve_incident(*, incident: Incident, actor: Actor) -> list[Ticket]:
    waiting = [each for each in _pending(incident) if transitions.can(each, Kind.APPROVED)]
    return [
        transitions.approve(ticket=ticket, actor=actor)
        for ticket in _some(list(filter(transitions.is_ready, waiting)))
    ]


@transaction.atomic
def update_incident(*, incident: Incident, actor: Actor, text: str) -> list[Ticket]:
    """Tell all its reporters how things stand."""
    tickets = _some(_pending(incident))
    staff_messages.write_to_all(tickets=tickets, actor=actor, text=text)
    return tickets


@transaction.atomic
def resolve_incident(*, incident: Incident, actor: Actor) -> list[Ticket]:
    """Each ticket's history names the notice that they share, so that a reopening finds it."""
    tickets, subject = _some(_pending(incident)), f"notice:{secrets.token_hex(8)}"
    for ticket in tickets:
        transitions.start_move(ticket, Kind.RESOLVED).record(Kind.RESOLVED, actor, shared_notice=subject)
    notices.tell_resolved(tickets=tickets, shared_subject=subject)
    return tickets


def _pending(incident: Incident) -> list[Ticket]:
    tickets = list(
        Ticket.objects.pending().filter(incident=incident).select_related("conversation__bot").order_by("id")
    )
    lock(*tickets)
    return [ticket for ticket in tickets if ticket.is_pending and ticket.incident_id == incident.pk]


def _some(tickets: list[Ticket]) -> list[Ticket]:
    if not tickets:
        raise Refused(_("No ticket of this incident is waiting for that."))
    return tickets
