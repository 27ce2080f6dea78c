"""Who reported a ticket, with which messages and photos."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from bots.models import Attachment, Member, Message
from tickets.actions.contacts import keep_typed_details
from tickets.intake.reader.privacy import gives_own_details
from tickets.intake.rules import state
from tickets.models import Reporter, Ticket

LINES_BEFORE = 10
BEFORE_THE_REPORT = timedelta(minutes=30)


def set_remarks(ticket: Ticket, value: state.Ticket) -> None:
    if messages := [message for each in value.witnesses for message in each.messages]:
        ticket.remarks.add(*_messages(messages))


def add_reporters(
    ticket: Ticket, reports: Sequence[state.Report], *, sender: Member | None
) -> dict[str, Any]:
    """For a new ticket. Returns how many `reporters`, `photos` and `contacts` it has."""
    contacts = sum(_add_reporter(ticket, report, sender) for report in reports)
    return {"reporters": len(reports), "photos": _count_photos(reports), "contacts": contacts}


def set_reporters(ticket: Ticket, reports: Sequence[state.Report], *, sender: Member) -> dict[str, Any]:
    """Returns how many more `reporters`, `photos` and `contacts` it has now."""
    rows = list(ticket.reporters.select_related("member"))
    messages, photos = _linked_ids(ticket, "messages"), _linked_ids(ticket, "photos")
    senders, contacts = {report.sender for report in reports}, 0
    for gone in (row for row in rows if row.member.external_id not in senders):
        contacts -= ticket.contact_details.filter(member=gone.member).delete()[0]
        gone.delete()
    # After a merge, one sender may have reported it in several groups.
    rows.sort(key=lambda row: row.member.conversation_id == ticket.conversation_id)
    known = {row.member.external_id: row for row in rows}
    for report in reports:
        if row := known.get(report.sender):
            contacts += _update_reporter(row, report, messages[row.pk], photos[row.pk])
        else:
            contacts += _add_reporter(ticket, report, sender)
    more_photos = _count_photos(reports) - len(set().union(*photos.values()))
    return {"reporters": len(senders) - len(known), "photos": more_photos, "contacts": contacts}


def _add_reporter(ticket: Ticket, report: state.Report, member: Member | None) -> int:
    """Returns how many private details they brought. `member` saves a query if it is the reporter."""
    if not member or (member.conversation_id, member.external_id) != (ticket.conversation_id, report.sender):
        member = ticket.conversation.members.get(external_id=report.sender)
    row = Reporter.objects.create(
        ticket=ticket, member=member, last_report_at=report.at, language=report.language
    )
    latest = list(
        Message.objects.filter(member=member).only("text", "sent_at").order_by("-id")[:LINES_BEFORE]
    )
    messages = [each for each in reversed(latest) if str(each.pk) in report.messages]
    if len(messages) < len(report.messages):
        messages = _messages(report.messages)
    _link(row, messages, report.photos)
    if not messages:
        return 0
    # They may have given their number in a line of its own, just before.
    since = messages[0].sent_at - BEFORE_THE_REPORT
    others = [each for each in latest if each.sent_at >= since and each not in messages]
    return keep_typed_details(
        ticket, member, messages + [each for each in others if gives_own_details(each.text)]
    )


def _update_reporter(
    row: Reporter, report: state.Report, had_messages: set[str], had_photos: set[str]
) -> int:
    """Returns how many private details they added."""
    if (row.last_report_at, row.language) != (report.at, report.language):
        row.last_report_at, row.language = report.at, report.language
        row.save(update_fields=["last_report_at", "language"])
    messages = _messages(set(report.messages) - had_messages)
    _link(row, messages, set(report.photos) - had_photos)
    return keep_typed_details(row.ticket, row.member, messages)


def _link(row: Reporter, messages: list[Message], photos: Collection[str]) -> None:
    if messages:
        row.messages.add(*messages)
    if photos:
        row.photos.add(*Attachment.objects.filter(pk__in=photos).values_list("pk", flat=True))


def _messages(ids: Collection[str]) -> list[Message]:
    """They are looked up, since one may have been deleted while a context held its id."""
    return list(Message.objects.filter(pk__in=ids).only("text", "sent_at").order_by("id")) if ids else []


def _linked_ids(ticket: Ticket, relation: str) -> dict[int, set[str]]:
    """The ids of each reporter's `messages` or `photos`."""
    ids = defaultdict(set)
    for reporter, related in ticket.reporters.values_list("pk", relation):
        if related:
            ids[reporter].add(str(related))
    return ids


def _count_photos(reports: Sequence[state.Report]) -> int:
    return len({photo for report in reports for photo in report.photos})
