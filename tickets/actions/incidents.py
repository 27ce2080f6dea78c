"""A whole incident in one action. Each function returns the tickets that it acted on.

Each ticket has a transaction of its own, so that an incident of hundreds holds up no emergency.
`as_of` is the site's last history entry when staff's page was made. A ticket with news since is left alone.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from bots.conversations import lock_conversations
from common.errors import Refused
from tickets.actions import notices, staff_messages, transitions
from tickets.actions.actors import Actor
from tickets.actions.history import has_news, lock
from tickets.actions.merges import merge
from tickets.models import Incident, Ticket, TicketEvent

Kind = TicketEvent.Kind


def approve_incident(*, incident: Incident, actor: Actor, as_of: int | None = None) -> list[Ticket]:
    return _with_each(incident, lambda ticket: transitions.approve(ticket=ticket, actor=actor), as_of)


def order_as_one(*, incident: Incident, actor: Actor, as_of: int | None = None) -> list[Ticket]:
    """Merge what is not yet approved into its first complete ticket, and approve that one."""
    tickets = [each for each in _pending(incident) if not has_news(each, as_of)]
    first = _some([each for each in tickets if each.status == Ticket.Status.DRAFT])[0]
    merged = []
    for ticket in tickets:
        if ticket != first and transitions.can(ticket, Kind.APPROVED):
            with suppress(Refused), transaction.atomic():
                lock(ticket, first, version=ticket.version)
                merge(ticket=ticket, into=first, actor=actor)
                merged.append(ticket)
    return [transitions.approve(ticket=first, actor=actor), *merged]


def update_incident(*, incident: Incident, actor: Actor, text: str, as_of: int | None = None) -> list[Ticket]:
    """Tell all its reporters how things stand. Submitting the same page twice sends it once."""
    tickets, key = _some(_pending(incident)), sha256(f"{as_of} {text}".encode()).hexdigest()
    with transaction.atomic():
        lock_conversations(each.conversation for each in tickets)
        row = Incident.objects.filter(pk=incident.pk)
        is_new = row.exclude(last_message_key=key).update(last_message_key=key)
        if as_of is not None and not is_new:
            raise Refused(_("This message has already been sent."))
        replies = staff_messages.send(tickets=tickets, actor=actor, text=text)
    return _with_each(incident, lambda ticket: staff_messages.record(ticket, actor, text, replies))


def resolve_incident(*, incident: Incident, actor: Actor, as_of: int | None = None) -> list[Ticket]:
    """Each ticket's history names the notice that they share, so that a reopening finds it."""
    subject = f"notice:{secrets.token_hex(8)}"

    def resolve(ticket: Ticket) -> None:
        transitions.change_status(ticket, Kind.RESOLVED, actor, shared_notice=subject)

    tickets = _with_each(incident, resolve, as_of)
    with transaction.atomic():
        lock_conversations(each.conversation for each in tickets)
        still = Ticket.objects.filter(pk__in=[each.pk for each in tickets], status=Ticket.Status.RESOLVED)
        notices.tell_resolved(tickets=list(still.order_by("id")), shared_subject=subject)
    return tickets


def _with_each(incident: Incident, act: Callable[[Ticket], object], as_of: int | None = None) -> list[Ticket]:
    done = []
    for ticket in _pending(incident):
        with suppress(Refused), transaction.atomic():
            lock(ticket)
            if ticket.is_pending and ticket.incident_id == incident.pk and not has_news(ticket, as_of):
                act(ticket)
                done.append(ticket)
    return _some(done)


def _pending(incident: Incident) -> list[Ticket]:
    tickets = Ticket.objects.pending().filter(incident=incident)
    return list(tickets.select_related("conversation__bot").order_by("id"))


def _some(tickets: list[Ticket]) -> list[Ticket]:
    if not tickets:
        raise Refused(_("No ticket of this incident is waiting for that."))
    return tickets
