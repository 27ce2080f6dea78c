from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.contacts import keep_details
from tickets.actions.history import Change, lock
from tickets.actions.incident_members import group_with_its_kind, ungroup
from tickets.actions.transitions import is_ready
from tickets.intake.place import Source
from tickets.intake.reader.privacy import private_details, redact
from tickets.intake.reading import Fault, Intent
from tickets.models import Ticket, TicketEvent
from tickets.site.settings import Site

UNDECIDED = (Ticket.Status.INCOMPLETE, Ticket.Status.DRAFT)
COMPARED_CHARACTERS = 200


@transaction.atomic
def edit_ticket(
    *, ticket: Ticket, actor: Actor, location: str | None = None, priority: int | None = None, **fields: Any
) -> Ticket:
    """Staff's correction of any of `FAULT_COLUMNS`, the location and the priority. It settles the flag."""
    lock(ticket)
    if ticket.status not in UNDECIDED and any(
        new is not None and old and not new.strip()
        for old, new in ((ticket.description, fields.get("description")), (ticket.location, location))
    ):
        raise Refused(_("#%(number)s must keep a description and a location.") % {"number": ticket.pk})
    change, was, site = Change(ticket), (ticket.flag, ticket.title), Site.of(ticket.conversation)
    fault, contacts = ticket.fault, 0
    if (description := fields.pop("description", ticket.description)) != ticket.description:
        fault = _redescribed(fault, description, site)
        contacts = len(keep_details(ticket, private_details(description)))
    fault = replace(fault, **fields)
    if location is not None and location != ticket.location:
        fault = replace(fault, place=site.typed_place(location, Source.STAFF))
        contacts += len(keep_details(ticket, private_details(location)))
    fault = replace(fault, intent=Intent(fault.intent), title=redact(fault.title))
    ticket.set_fault(site.settings.placed(fault))
    ticket.priority, ticket.flag = priority or ticket.priority, ""
    if change.changes and ticket.status in UNDECIDED:
        ticket.status = Ticket.Status.DRAFT if is_ready(ticket) else Ticket.Status.INCOMPLETE
    if change.changes or contacts or was != (ticket.flag, ticket.title):
        event = change.record(TicketEvent.Kind.EDITED, actor, contacts=contacts)
        if event.changes and ticket.is_pending:
            _regroup(ticket, recategorised="category" in event.changes)
    return ticket


def _redescribed(fault: Fault, description: str, site: Site) -> Fault:
    """Words that name no thing keep the old one only if they are much the same words."""
    named = site.builtin.fault(description, intent=Intent(fault.intent))
    old, new = fault.description[:COMPARED_CHARACTERS], description[:COMPARED_CHARACTERS]
    is_reworded = not named.things and (old in new or SequenceMatcher(None, old, new).ratio() > 0.5)
    lead = fault if is_reworded else named
    return replace(
        fault,
        description=named.description,
        title=named.title,
        things=lead.things,
        related=lead.related,
        same_as=fault.same_as if lead.things == fault.things else "",
    )


def _regroup(ticket: Ticket, *, recategorised: bool) -> None:
    group_with_its_kind(ticket=ticket)
    incident = ticket.incident
    if recategorised and incident and incident.tickets.filter(category=ticket.category).count() < 2:
        ungroup(tickets=Ticket.objects.filter(pk=ticket.pk))


@transaction.atomic
def set_reference(*, ticket: Ticket, reference: str) -> None:
    """The number that the other system knows it by."""
    lock(ticket)
    ticket.reference = reference
    ticket.save(update_fields=["reference", "updated_at"])
