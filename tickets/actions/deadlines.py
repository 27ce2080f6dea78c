"""A ticket's times: what has happened when, its deadlines, and what the desk does next by itself."""

from datetime import timedelta

from bots.models import Conversation
from tickets.models import DispatchSettings, Ticket, TicketEvent
from tickets.orders.floods import is_in_a_flood
from tickets.site.hours import after_working

Kind, Status = TicketEvent.Kind, Ticket.Status

RESPONSES = (
    Kind.TAKEN,
    Kind.APPROVED,
    Kind.RESOLVED,
    Kind.REJECTED,
    Kind.DISMISSED,
    Kind.FALSE_ALARM,
    Kind.WROTE,
)


def plan_timers(ticket: Ticket, event: TicketEvent) -> None:
    options = DispatchSettings.of(ticket.conversation.bot_id)
    arrives = event.kind in (Kind.REPORTED, Kind.REOPENED) or (
        ticket.emergency and "emergency" in event.changes
    )
    if arrives or "priority" in event.changes:
        _set_deadlines(ticket, options)

    if not approves_itself(ticket, options):
        ticket.approve_at = None
    elif ticket.emergency:
        ticket.approve_at = event.at
    elif ticket.approve_at is None or event.changes or event.details.get("photos"):
        ticket.approve_at = event.at + timedelta(seconds=options.hold_seconds)

    if options.staff_group_id and (arrives or (ticket.announce_at and event.kind == Kind.AMENDED)):
        settling = 0 if ticket.emergency else ticket.conversation.bot.settle_seconds
        ticket.announce_at = event.at + timedelta(seconds=settling)

    ticket.alert_at = event.at if ticket.awaits_a_taker else ticket.due_at


def approves_itself(ticket: Ticket, options: DispatchSettings) -> bool:
    """A flag or a doubtful place needs a person's look, and a group in shadow mode is only a trial."""
    is_trial = ticket.conversation.mode == Conversation.Mode.SHADOW
    needs_a_look = ticket.flag not in ("", Ticket.Flag.CHASED) or (
        ticket.location_unchecked and not ticket.emergency
    )
    is_due = options.automatic and ticket.status == Status.DRAFT
    return is_due and not (is_trial or needs_a_look or is_in_a_flood(ticket))


def stamp_times(ticket: Ticket, event: TicketEvent) -> None:
    if event.kind == Kind.REOPENED:
        ticket.reopened_at = event.at
        ticket.responded_at = ticket.approved_at = ticket.resolved_at = ticket.taken_at = None
        ticket.taken_by, ticket.taken_by_user = "", None
    elif event.kind == Kind.APPROVED:
        ticket.approved_at = event.at
    elif event.kind == Kind.RESOLVED:
        ticket.resolved_at = event.at
    if ticket.emergency and "emergency" in event.changes and not event.name:  # by a resident's message
        ticket.taken_by, ticket.taken_by_user, ticket.taken_at = "", None, None
    if event.kind in RESPONSES:
        ticket.responded_at = ticket.responded_at or event.at


def _set_deadlines(ticket: Ticket, options: DispatchSettings) -> None:
    """What is urgent counts round the clock."""
    priority, start = Ticket.Priority(ticket.priority), ticket.waiting_since
    lengths = (
        timedelta(hours=getattr(options, f"{priority.name.lower()}_{what}"))
        for what in ("respond", "resolve")
    )
    ticket.respond_by, ticket.resolve_by = (
        start + length if priority == Ticket.Priority.URGENT else after_working(options, start, length)
        for length in lengths
    )
