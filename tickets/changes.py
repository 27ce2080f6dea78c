"""Every write of a ticket. Each happens under the lock of the ticket's conversation."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db import transaction

from bots.conversations import lock_conversation
from bots.models import Attachment, Conversation, Message
from tickets.desk.site import Site
from tickets.intake.place import Source
from tickets.intake.reading import Intent
from tickets.intake.rules import state
from tickets.models import Reporter, Ticket
from tickets.models.tickets import FAULT_COLUMNS

FAULT_FIELDS = [*FAULT_COLUMNS, "details", "location", "location_source", "building", "at_home"]


def save_reported(*, conversation: Conversation, value: state.Ticket) -> Ticket:
    """Create or change a ticket as its reporters' messages have it. The caller holds the lock."""
    ticket = Ticket.objects.filter(key=value.key).first()
    is_new = ticket is None
    ticket = ticket or Ticket(key=value.key, opened_at=value.opened_at, reader=value.reader)
    ticket.conversation = conversation
    ticket.status = value.status.value
    ticket.last_report_at = max((report.at for report in value.reports), default=value.opened_at)
    ticket.set_fault(value.fault)
    ticket.save(update_fields=None if is_new else [*FAULT_FIELDS, "status", "last_report_at", "updated_at"])
    _set_reporters(ticket, value.reports, is_new=is_new)
    return ticket


def _set_reporters(ticket: Ticket, reports: tuple[state.Report, ...], *, is_new: bool) -> None:
    reporters = ticket.reporters.select_related("member").prefetch_related("messages", "photos")
    rows = [] if is_new else list(reporters)
    senders = {report.sender for report in reports}
    for gone in (row for row in rows if row.member.external_id not in senders):
        gone.delete()
    known = {row.member.external_id: row for row in rows}
    for report in reports:
        if row := known.get(report.sender):
            _add_to_report(row, report)
        else:
            member = ticket.conversation.members.get(external_id=report.sender)
            row = ticket.reporters.create(member=member, last_report_at=report.at, language=report.language)
            _link(row, report.messages, report.photos)


def _add_to_report(row: Reporter, report: state.Report) -> None:
    if (row.last_report_at, row.language) != (report.at, report.language):
        row.last_report_at, row.language = report.at, report.language
        row.save(update_fields=["last_report_at", "language"])
    messages = set(report.messages) - {str(message.pk) for message in row.messages.all()}
    _link(row, messages, set(report.photos) - {str(photo.pk) for photo in row.photos.all()})


def _link(row: Reporter, messages: Collection[str], photos: Collection[str]) -> None:
    """They are looked up, since one may have been deleted while a context held its id."""
    if messages:
        row.messages.add(*Message.objects.filter(pk__in=messages).values_list("pk", flat=True))
    if photos:
        row.photos.add(*Attachment.objects.filter(pk__in=photos).values_list("pk", flat=True))


@transaction.atomic
def edit_ticket(*, ticket: Ticket, location: str | None = None, **fields: Any) -> Ticket:
    """Staff's correction of any of `FAULT_COLUMNS` and the location. It also settles the ticket's flag."""
    lock_conversation(ticket.conversation)
    ticket.refresh_from_db()
    fault = replace(ticket.fault, **fields)
    site = Site.of(ticket.conversation)
    if fault.description != ticket.description:
        named = site.builtin.fault(fault.description, intent=Intent(fault.intent))
        fault = replace(fault, things=named.things or fault.things, related=named.related or fault.related)
    if location is not None and location != ticket.location:
        fault = replace(fault, place=site.typed_place(location, Source.STAFF))
    ticket.set_fault(replace(fault, intent=Intent(fault.intent)))
    ticket.flag = ""
    ticket.save(update_fields=[*FAULT_FIELDS, "flag", "updated_at"])
    return ticket


def flag_ticket(*, ticket: Ticket, flag: Ticket.Flag) -> None:
    """One of its messages was edited or recalled. The caller holds the lock."""
    ticket.flag = flag
    ticket.save(update_fields=["flag", "updated_at"])


def note_answer(*, ticket: Ticket, answer: str) -> None:
    """What the agent told the sender of an inquiry. The caller holds the lock."""
    ticket.answer = answer
    ticket.save(update_fields=["answer", "updated_at"])


def drop_unread(*, ticket: Ticket) -> None:
    """Its message has been read after all, and belongs to it no more. The caller holds the lock."""
    ticket.reporters.all().delete()
    ticket.status = Ticket.Status.CANCELLED
    ticket.save(update_fields=["status", "updated_at"])
