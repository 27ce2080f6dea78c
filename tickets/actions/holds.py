"""A ticket that waits for parts or for somebody. Its deadline is paused meanwhile."""

from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common.errors import Refused
from common.text import storable
from tickets.actions import notices
from tickets.actions.actors import SYSTEM, Actor
from tickets.actions.contacts import fit_for_reporters
from tickets.actions.history import Change, lock
from tickets.actions.transitions import lock_pending
from tickets.intake.reader import redact
from tickets.models import Ticket, TicketEvent
from tickets.models.tickets import REASON_LENGTH

Kind = TicketEvent.Kind

USUAL_HOLD = timedelta(days=3)
LONGEST_HOLD = timedelta(days=366)


@transaction.atomic
def hold(*, ticket: Ticket, actor: Actor, reason: str, until: datetime | None = None) -> Ticket:
    """The reporters are told the reason and the day. A second hold replaces both."""
    lock_pending(ticket)
    if ticket.emergency:
        raise Refused(_("#%(number)s is an emergency, so it cannot be put on hold.") % {"number": ticket.pk})
    reason = fit_for_reporters(redact(" ".join(storable(reason).split())), [ticket])
    if not (reason := Truncator(reason).chars(REASON_LENGTH)):
        raise Refused(_("Say what it is waiting for."))
    until = until or start_of(usual_day())
    try:
        validate_hold_end(until)
    except ValidationError as error:
        raise Refused(error.message) from None
    if (reason, until) != (ticket.hold_reason, ticket.held_until):
        change = Change(ticket)
        ticket.held_at, ticket.held_until = ticket.held_at or timezone.now(), until
        ticket.hold_reason, ticket.flag = reason, ""
        change.record(Kind.HELD, actor, note=reason, until=until.isoformat())
        notices.tell_held(ticket=ticket)
    return ticket


@transaction.atomic
def resume(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    """When its day has come, the desk does it, and puts the ticket before staff."""
    lock(ticket)
    if not ticket.is_held:
        raise Refused(_("#%(number)s is not on hold.") % {"number": ticket.pk})
    change = Change(ticket)
    if actor is SYSTEM:
        ticket.flag = ticket.flag or Ticket.Flag.RESUMED
    change.record(Kind.RESUMED, actor, note=note)
    notices.withdraw_notices(ticket=ticket)
    return ticket


def validate_hold_end(until: datetime) -> None:
    if not timezone.now() < until <= timezone.now() + LONGEST_HOLD:
        raise ValidationError(_("A hold must end in the future, within a year."))


def usual_day() -> date:
    return timezone.localdate() + USUAL_HOLD


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())
