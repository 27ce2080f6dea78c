"""What reporters' messages do to a ticket. The caller holds the lock of the ticket's conversation."""

from bots.models import Member, Message
from tickets.actions import notices, transitions
from tickets.actions.actors import SYSTEM, Actor
from tickets.actions.creation import create_ticket
from tickets.actions.history import Change
from tickets.actions.incident_members import group_with_its_kind
from tickets.actions.reporters import last_report_at, set_reporters
from tickets.intake.rules import state
from tickets.models import Ticket, TicketEvent
from tickets.site.settings import Site

Kind = TicketEvent.Kind


def save_reported(*, value: state.Ticket, member: Member) -> Ticket:
    """Create or change a ticket as the rules have it after a message from `member`."""
    conversation, actor = member.conversation, Actor.of_reporter(member)
    ticket = Ticket.objects.filter(key=value.key).first()
    if ticket is None:
        return create_ticket(conversation=conversation, value=value, actor=actor)
    if ticket.conversation_id == conversation.pk:  # after a merge, it may be another group's
        ticket.conversation = conversation
    kind = _kind_of_change(ticket, value)
    change = transitions.start_move(ticket, kind) if kind in transitions.MOVES else Change(ticket)
    ticket.status, ticket.last_report_at = value.status.value, last_report_at(value)
    ticket.set_fault(Site.of(conversation).settings.placed(value.fault))
    reporters, photos = set_reporters(ticket, value.reports)
    if kind == Kind.AMENDED and not (change.changes or reporters or photos):
        change.save()
    else:
        change.record(kind, actor, reporters=reporters, photos=photos)
        if kind == Kind.REOPENED:
            notices.withdraw_notices(ticket=ticket)
        transitions.approve_if_urgent(ticket=ticket)
    group_with_its_kind(ticket=ticket)
    return ticket


def _kind_of_change(ticket: Ticket, value: state.Ticket) -> Kind:
    if value.status != ticket.status and value.status == state.TicketStatus.CANCELLED:
        return Kind.CANCELLED
    return Kind.REOPENED if value.is_open and not ticket.is_pending else Kind.AMENDED


def flag_ticket(*, ticket: Ticket, flag: Ticket.Flag) -> None:
    """One of its messages was edited or recalled."""
    ticket.flag = flag
    ticket.save(update_fields=["flag", "updated_at"])


def note_answer(*, ticket: Ticket, answer: str) -> None:
    """What the agent told the sender of an inquiry."""
    ticket.answer = answer
    ticket.save(update_fields=["answer", "updated_at"])


def unread_key(message: Message) -> str:
    """The key of the ticket that stands in for a parked message."""
    return f"{message.pk}.unread"


def drop_unread(*, ticket: Ticket) -> None:
    """Its message has been read after all, and belongs to it no more."""
    ticket.reporters.all().delete()
    transitions.start_move(ticket, Kind.CANCELLED).record(Kind.CANCELLED, SYSTEM)
