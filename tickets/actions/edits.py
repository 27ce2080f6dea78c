from dataclasses import replace
from typing import Any

from django.db import transaction

from tickets.actions.actors import Actor
from tickets.actions.history import Change, lock
from tickets.actions.incident_members import group_with_its_kind
from tickets.actions.transitions import is_ready
from tickets.intake.place import Source
from tickets.intake.reading import Intent
from tickets.models import Ticket, TicketEvent
from tickets.site.settings import Site


@transaction.atomic
def edit_ticket(
    *,
    ticket: Ticket,
    actor: Actor,
    version: int | None = None,
    location: str | None = None,
    priority: int | None = None,
    **fields: Any,
) -> Ticket:
    """Staff's correction of any of `FAULT_COLUMNS`, the location and the priority. It settles the flag."""
    lock(ticket, version=version)
    change, was_flagged, was_at = Change(ticket), bool(ticket.flag), ticket.place_id
    fault = replace(ticket.fault, **fields)
    site = Site.of(ticket.conversation)
    if fault.description != ticket.description:
        named = site.builtin.fault(fault.description, intent=Intent(fault.intent))
        fault = replace(
            fault,
            title=named.title,
            things=named.things or fault.things,
            related=named.related or fault.related,
        )
    if location is not None and location != ticket.location:
        fault = replace(fault, place=site.typed_place(location, Source.STAFF))
    ticket.set_fault(site.settings.placed(replace(fault, intent=Intent(fault.intent))))
    ticket.priority, ticket.flag = priority or ticket.priority, ""
    if change.changes and ticket.status in (Ticket.Status.INCOMPLETE, Ticket.Status.DRAFT):
        ticket.status = Ticket.Status.DRAFT if is_ready(ticket) else Ticket.Status.INCOMPLETE
    if change.changes or was_flagged:
        change.record(TicketEvent.Kind.EDITED, actor)
    if ticket.place_id != was_at and ticket.is_pending:
        group_with_its_kind(ticket=ticket)
    return ticket


@transaction.atomic
def set_reference(*, ticket: Ticket, reference: str) -> None:
    """The number that the other system knows it by."""
    lock(ticket)
    ticket.reference = reference
    ticket.save(update_fields=["reference", "updated_at"])
