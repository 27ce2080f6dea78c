"""What reporters' messages do to a ticket. The caller holds the lock of the ticket's conversation."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from bots.models import Attachment, Member, Message
from tickets.actions import notices, transitions
from tickets.actions.actors import SYSTEM, Actor
from tickets.actions.contacts import keep_typed_details
from tickets.actions.creation import create_ticket
from tickets.actions.history import Change, lock
from tickets.actions.incident_members import group_with_its_kind
from tickets.actions.reporters import set_remarks, set_reporters
from tickets.intake.rules import state
from tickets.intake.rules.actions import News
from tickets.models import Ticket, TicketEvent
from tickets.site.settings import Site

Kind = TicketEvent.Kind

REST_OF_ANSWER = timedelta(minutes=2)  # people answer in pieces too


def save_reported(*, value: state.Ticket, member: Member) -> Ticket:
    """Create or change a ticket as the rules have it after a message from `member`."""
    conversation, actor = member.conversation, Actor.of_reporter(member)
    ticket = Ticket.objects.filter(key=value.key).first()
    if ticket is None:
        is_theirs = value.reporters[0] == member.external_id
        first = member if is_theirs else conversation.members.get(external_id=value.reporters[0])
        return create_ticket(conversation=conversation, value=value, actor=Actor.of_reporter(first))
    if ticket.conversation_id == conversation.pk:  # after a merge, it may be another group's
        ticket.conversation = conversation
    kind = _kind_of_change(ticket, value)
    is_witness = any(each.sender == member.external_id for each in value.witnesses[-1:])
    if kind == Kind.AMENDED and is_witness and not value.report_of(member.external_id):
        kind = Kind.REMARKED
    change = transitions.start_transition(ticket, kind) if kind in transitions.TRANSITIONS else Change(ticket)
    ticket.status, ticket.last_report_at = value.status.value, value.spoken_at
    ticket.set_fault(Site.of(conversation).settings.placed(value.fault))
    added = set_reporters(ticket, value.reports, sender=member)
    set_remarks(ticket, value)
    if kind in (Kind.AMENDED, Kind.REMARKED) and not (change.changes or any(added.values())):
        change.save()
    else:
        change.record(kind, actor, **added)
        if kind == Kind.REOPENED:
            notices.withdraw_notices(ticket=ticket)
        transitions.approve_if_urgent(ticket=ticket)
    group_with_its_kind(ticket=ticket)
    return ticket


def _kind_of_change(ticket: Ticket, value: state.Ticket) -> Kind:
    if value.status != ticket.status and value.status == state.TicketStatus.CANCELLED:
        return Kind.CANCELLED
    return Kind.REOPENED if value.is_open and not ticket.is_pending else Kind.AMENDED


def note_news(*, ticket: Ticket, news: News, message: Message) -> None:
    """Tell staff what a message says of a ticket."""
    lock(ticket)
    actor = Actor.of_staff(message) if message.member.is_staff else Actor.of_reporter(message.member, message)
    if news is News.ANSWERED_BY_STAFF:
        transitions.resolve(ticket=ticket, actor=actor, tell=False)
        return
    change = Change(ticket)
    is_theirs = ticket.reporters.filter(member=message.member).exists()
    contacts = keep_typed_details(ticket, message.member, [message]) if is_theirs else 0
    if news is News.ANSWERED:
        rest = message.received_at + REST_OF_ANSWER
        ticket.reporters.filter(member=message.member, answers_until__gt=rest).update(answers_until=rest)
    if news is not News.CHASED or ticket.flag in ("", Ticket.Flag.FIXED):
        ticket.flag = Ticket.Flag(news.value)
    change.record(Kind(news.value), actor, contacts=contacts)


def flag_ticket(*, ticket: Ticket, flag: Ticket.Flag, revision: Message) -> None:
    """One of its messages was edited or recalled. The history entry makes an open page stale."""
    lock(ticket)
    change = Change(ticket)
    ticket.flag = flag
    change.record(Kind.AMENDED, Actor.of_reporter(revision.member))


def note_late_photos(*, photos: Sequence[Attachment], **signal: Any) -> None:
    """Receives `photos_arrived`. Their tickets have kept their places, but an order went without them."""
    message = photos[0].message
    theirs = Ticket.objects.pending().filter(reporters__photos__in=photos).select_related("conversation")
    for ticket, count in Counter(theirs.order_by("id")).items():
        lock(ticket)
        Change(ticket).record(Kind.AMENDED, Actor.of_reporter(message.member), photos=count)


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
    transitions.change_status(ticket, Kind.CANCELLED, SYSTEM)
