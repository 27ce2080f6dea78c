"""From status to status. Each function reads the ticket again under the lock, or raises `Refused`."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions import notices, subjects
from tickets.actions.actors import SYSTEM, Actor
from tickets.actions.contacts import fit_for_reporters
from tickets.actions.history import Change, lock
from tickets.intake.rules.places import is_complete
from tickets.models import Ticket, TicketEvent
from tickets.models.tickets import PENDING

Kind = TicketEvent.Kind
Status = Ticket.Status


class Transition(NamedTuple):
    start: tuple[str, ...]
    end: Status


TRANSITIONS = {
    Kind.APPROVED: Transition((Status.INCOMPLETE, Status.DRAFT), Status.APPROVED),
    Kind.DISPATCHED: Transition((Status.APPROVED,), Status.DISPATCHED),
    Kind.RESOLVED: Transition(PENDING, Status.RESOLVED),
    Kind.REJECTED: Transition(PENDING, Status.REJECTED),
    Kind.DISMISSED: Transition(PENDING, Status.REJECTED),
    Kind.FALSE_ALARM: Transition(PENDING, Status.REJECTED),
    Kind.CANCELLED: Transition(PENDING, Status.CANCELLED),
    Kind.MERGED: Transition(PENDING, Status.MERGED),
    Kind.REOPENED: Transition((Status.RESOLVED, Status.REJECTED, Status.CANCELLED), Status.DRAFT),
    Kind.UNMERGED: Transition((Status.MERGED,), Status.DRAFT),
}


def can(ticket: Ticket, kind: Kind) -> bool:
    """Whether to offer a button. It makes no query."""
    return ticket.status in TRANSITIONS[kind].start and (ticket.emergency or kind != Kind.FALSE_ALARM)


def start_transition(ticket: Ticket, kind: Kind) -> Change:
    """Set the status, if the table allows it. The caller holds the lock, and records the change."""
    if ticket.status not in TRANSITIONS[kind].start:
        raise too_late(ticket)
    change = Change(ticket)
    ticket.status = TRANSITIONS[kind].end
    if ticket.status == Status.DRAFT and not is_ready(ticket):
        ticket.status = Status.INCOMPLETE
    if kind != Kind.DISPATCHED:
        ticket.flag = ""
    if kind == Kind.REOPENED:
        ticket.rating = None
    return change


def change_status(ticket: Ticket, kind: Kind, actor: Actor, **details: Any) -> None:
    """For a transition that changes nothing else. The caller holds the lock."""
    start_transition(ticket, kind).record(kind, actor, **details)


def lock_pending(ticket: Ticket) -> None:
    """Lock it and read it again, and refuse if it has been closed."""
    lock(ticket)
    if not ticket.is_pending:
        raise too_late(ticket)


def too_late(ticket: Ticket) -> Refused:
    text = _("That cannot be done: #%(number)s has the status “%(status)s”.")
    return Refused(text % {"number": ticket.pk, "status": ticket.get_status_display()})


def is_ready(ticket: Ticket) -> bool:
    """Whether a crew could act on it. A place that staff typed is taken at their word."""
    is_placed = ticket.location_source == Ticket.LocationSource.STAFF or is_complete(ticket.fault)
    return bool(ticket.description) and is_placed


@transaction.atomic
def approve(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    """It sends the order, if the bot has a target for it."""
    lock(ticket)
    if ticket.status == Status.INCOMPLETE and not is_ready(ticket):
        text = _("#%(number)s needs a description and a location first.")
        raise Refused(text % {"number": ticket.pk})
    change_status(ticket, Kind.APPROVED, actor, note=note)
    return ticket


def approve_if_urgent(*, ticket: Ticket) -> None:
    """An emergency that would approve itself does not wait for the timer."""
    if ticket.emergency and ticket.approve_at:
        approve(ticket=ticket, actor=SYSTEM)


@transaction.atomic
def mark_dispatched(*, ticket: Ticket) -> None:
    """Its order has arrived. It may have been closed meanwhile, and then stays so."""
    lock(ticket)
    if can(ticket, Kind.DISPATCHED):
        change_status(ticket, Kind.DISPATCHED, SYSTEM)


@transaction.atomic
def resolve(*, ticket: Ticket, actor: Actor, note: str = "", tell: bool = True) -> Ticket:
    """The note is for staff. Without `tell`, the caller tells the reporters."""
    lock(ticket)
    change_status(ticket, Kind.RESOLVED, actor, note=note)
    if tell:
        notices.tell_resolved(tickets=[ticket])
    return ticket


@transaction.atomic
def reject(
    *, ticket: Ticket, actor: Actor, reason: str = "", share_reason: bool = False, note: str = ""
) -> Ticket:
    """The note stays with staff, whatever happens to the reason."""
    lock(ticket)
    noted = "\n".join(filter(None, [reason, note]))
    change_status(ticket, Kind.REJECTED, actor, note=noted, shared=share_reason)
    notices.tell_rejected(ticket=ticket, reason=fit_for_reporters(reason, [ticket]) if share_reason else "")
    return ticket


@transaction.atomic
def dismiss(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    """It was no report, so the group hears nothing of it."""
    lock(ticket)
    change_status(ticket, Kind.DISMISSED, actor, note=note)
    for reporter in ticket.reporters.select_related("member__conversation"):
        subjects.withdraw_confirmations(reporter.member, ticket.pk)
    return ticket


@transaction.atomic
def mark_false_alarm(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    lock(ticket)
    if not ticket.emergency:
        raise Refused(_("#%(number)s is not an emergency.") % {"number": ticket.pk})
    change_status(ticket, Kind.FALSE_ALARM, actor, note=note)
    notices.tell_rejected(ticket=ticket)
    return ticket


@transaction.atomic
def cancel(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    """On the reporter's behalf, so they are not told."""
    lock(ticket)
    change_status(ticket, Kind.CANCELLED, actor, note=note)
    return ticket


@transaction.atomic
def reopen(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    lock(ticket)
    change_status(ticket, Kind.REOPENED, actor, note=note)
    notices.withdraw_notices(ticket=ticket)
    return ticket
