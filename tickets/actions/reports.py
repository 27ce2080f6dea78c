"""What reporters' messages do to a ticket. The caller holds the lock of the ticket's conversation."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from bots.conversations import members_with_id
from bots.models import Attachment, Conversation, Member, Message
from common.prepared import first, insert, prepared, save
from tickets.actions import notices, transitions
from tickets.actions.actors import DESK, Actor
from tickets.actions.history import Change
from tickets.intake.rules import state
from tickets.models import Reporter, Ticket, TicketEvent
from tickets.site.settings import Site

Kind = TicketEvent.Kind
Status = Ticket.Status


def save_reported(*, conversation: Conversation, value: state.Ticket, member: Member | None = None) -> Ticket:
    """Create or change a ticket as the rules have it after a message from `member`."""
    ticket = first(_with_key(value.key))
    is_new = ticket is None
    ticket = ticket or Ticket(key=value.key, opened_at=value.opened_at, reader=value.reader)
    if is_new or ticket.conversation_id == conversation.pk:  # after a merge, it may be another group's
        ticket.conversation = conversation
    kind = Kind.REPORTED if is_new else _kind_of_change(ticket, value)
    change = transitions.start_move(ticket, kind) if kind in transitions.MOVES else Change(ticket)
    ticket.status = value.status.value
    ticket.last_report_at = max((report.at for report in value.reports), default=value.opened_at)
    ticket.set_fault(Site.of(conversation).settings.placed(value.fault))
    if is_new:
        save(ticket)
    reporters, photos = _set_reporters(ticket, value.reports, is_new=is_new)
    if kind == Kind.AMENDED and not (change.changes or reporters or photos):
        change.save()
        return ticket
    change.record(kind, Actor.of_reporter(member) if member else DESK, reporters=reporters, photos=photos)
    if kind == Kind.REOPENED:
        notices.withdraw_notices(ticket=ticket)
    if ticket.emergency and ticket.approve_at:
        transitions.approve(ticket=ticket, actor=DESK)
    return ticket


@prepared
def _with_key(key: str) -> QuerySet[Ticket]:
    return Ticket.objects.filter(key=key)


def _kind_of_change(ticket: Ticket, value: state.Ticket) -> Kind:
    if value.status != ticket.status and value.status == state.TicketStatus.CANCELLED:
        return Kind.CANCELLED
    return Kind.REOPENED if value.is_open and not ticket.is_pending else Kind.AMENDED


def _set_reporters(ticket: Ticket, reports: tuple[state.Report, ...], *, is_new: bool) -> tuple[int, int]:
    """Returns how many more reporters and photos it has now."""
    rows = [] if is_new else ticket.reporters.select_related("member").prefetch_related("messages", "photos")
    photos_before = {photo.pk for row in rows for photo in row.photos.all()}
    senders = {report.sender for report in reports}
    for gone in (row for row in rows if row.member.external_id not in senders):
        gone.delete()
    # After a merge, one sender may have reported it in several groups.
    own = sorted(rows, key=lambda row: row.member.conversation_id == ticket.conversation_id)
    known = {row.member.external_id: row for row in own}
    for report in reports:
        if row := known.get(report.sender):
            _add_to_report(row, report)
        else:
            (member,) = members_with_id(ticket.conversation_id, report.sender)
            row = Reporter(ticket=ticket, member=member, last_report_at=report.at, language=report.language)
            save(row)
            _link(row, report.messages, report.photos)
    photos = {photo for report in reports for photo in report.photos}
    return len(senders) - len(known), len(photos) - len(photos_before)


def _add_to_report(row: Reporter, report: state.Report) -> None:
    if (row.last_report_at, row.language) != (report.at, report.language):
        row.last_report_at, row.language = report.at, report.language
        row.save(update_fields=["last_report_at", "language"])
    messages = set(report.messages) - {str(message.pk) for message in row.messages.all()}
    _link(row, messages, set(report.photos) - {str(photo.pk) for photo in row.photos.all()})


def _link(row: Reporter, messages: Collection[str], photos: Collection[str]) -> None:
    """They are looked up, since one may have been deleted while a context held its id."""
    for pk in _existing(tuple(map(int, messages)), model=Message):
        insert(Reporter.messages.through(reporter_id=row.pk, message_id=pk))
    if photos:
        row.photos.add(*_existing(tuple(map(int, photos)), model=Attachment))


@prepared
def _existing(ids: tuple[int, ...], *, model: type[Message | Attachment]) -> QuerySet[Any, int]:
    return model.objects.filter(pk__in=ids).values_list("pk", flat=True)


def flag_ticket(*, ticket: Ticket, flag: Ticket.Flag) -> None:
    """One of its messages was edited or recalled."""
    ticket.flag = flag
    ticket.save(update_fields=["flag", "updated_at"])


def note_answer(*, ticket: Ticket, answer: str) -> None:
    """What the agent told the sender of an inquiry."""
    ticket.answer = answer
    ticket.save(update_fields=["answer", "updated_at"])


def drop_unread(*, ticket: Ticket) -> None:
    """Its message has been read after all, and belongs to it no more."""
    ticket.reporters.all().delete()
    transitions.start_move(ticket, Kind.CANCELLED).record(Kind.CANCELLED, DESK)
