"""A ticket's times: what has happened when, its deadlines, and what the desk does next by itself."""

from datetime import datetime, timedelta
from math import ceil

from bots.models import Conversation
from tickets.models import DispatchSettings, Ticket, TicketEvent
from tickets.orders.floods import is_in_a_flood
from tickets.site.hours import after_working, working_time

Kind, Status = TicketEvent.Kind, Ticket.Status

RESPONSES = (
    Kind.TAKEN,
    Kind.APPROVED,
    Kind.RESOLVED,
    Kind.REJECTED,
    Kind.DISMISSED,
    Kind.FALSE_ALARM,
    Kind.WROTE,
    Kind.ASSIGNED,
    Kind.HELD,
)


def plan_timers(ticket: Ticket, event: TicketEvent) -> None:
    options = DispatchSettings.of(ticket.conversation.bot_id)
    arrives = event.kind in (Kind.REPORTED, Kind.REOPENED) or (
        ticket.emergency and "emergency" in event.changes
    )
    hold_ends = ticket.is_held and (event.kind == Kind.RESUMED or ticket.emergency or not ticket.is_pending)
    if hold_ends:
        _end_hold(ticket, options, event.at)
    if arrives or hold_ends or event.kind == Kind.HELD or "priority" in event.changes:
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
    return is_due and not (is_trial or ticket.is_held or needs_a_look or is_in_a_flood(ticket))


def stamp_times(ticket: Ticket, event: TicketEvent) -> None:
    if event.kind == Kind.REOPENED:
        ticket.reopened_at = event.at
        ticket.responded_at = ticket.approved_at = ticket.resolved_at = None
        ticket.clear_taker()
        ticket.held_seconds = 0
        ticket.job_links_ended += 1
    elif event.kind == Kind.UNMERGED:
        ticket.approved_at = None
    elif event.kind == Kind.APPROVED:
        ticket.approved_at = event.at
    elif event.kind == Kind.RESOLVED:
        ticket.resolved_at = event.at
    if ticket.emergency and "emergency" in event.changes and not event.name:  # by a resident's message
        ticket.clear_taker()
    if event.kind in RESPONSES:
        ticket.responded_at = ticket.responded_at or event.at


def _end_hold(ticket: Ticket, options: DispatchSettings, at: datetime) -> None:
    since = ticket.held_at or at
    paused = at - since if ticket.priority == Ticket.Priority.URGENT else working_time(options, since, at)
    ticket.held_seconds += max(ceil(paused.total_seconds()), 0)
    ticket.held_at, ticket.held_until, ticket.hold_reason = None, None, ""


def _set_deadlines(ticket: Ticket, options: DispatchSettings) -> None:
    """What is urgent counts round the clock. Time on hold does not, so a held ticket has no deadline."""
    priority, start = Ticket.Priority(ticket.priority), ticket.waiting_since

    def deadline(what: str, paused: int = 0) -> datetime:
        length = timedelta(hours=getattr(options, f"{priority.name.lower()}_{what}"), seconds=paused)
        return start + length if priority == Ticket.Priority.URGENT else after_working(options, start, length)

    ticket.respond_by = deadline("respond")
    ticket.resolve_by = None if ticket.is_held else deadline("resolve", ticket.held_seconds)
