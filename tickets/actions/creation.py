"""Where every ticket begins. The caller holds the conversation's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bots.models import Attachment, Conversation, Message
from tickets.actions.actors import Actor
from tickets.actions.contacts import keep_details
from tickets.actions.history import Change
from tickets.actions.incident_members import group_with_its_kind
from tickets.actions.reporters import add_reporters, set_remarks
from tickets.actions.transitions import approve_if_urgent
from tickets.intake.reader import redact
from tickets.intake.reading import Fault
from tickets.intake.rules import state
from tickets.intake.rules.places import is_complete
from tickets.models import Ticket, TicketEvent
from tickets.models.values import as_read
from tickets.site.settings import Site


def create_ticket(
    *,
    conversation: Conversation,
    value: state.Ticket,
    actor: Actor,
    contact: Iterable[tuple[str, str]] = (),
    priority: int | None = None,
    uploads: Sequence[Attachment] = (),
) -> Ticket:
    ticket = Ticket(
        conversation=conversation,
        key=value.key,
        status=value.status.value,
        reader=value.reader,
        priority=priority or Ticket.Priority.NORMAL,
        opened_at=value.opened_at,
        last_report_at=value.spoken_at,
    )
    fault = replace(value.fault, description=redact(value.fault.description), title=redact(value.fault.title))
    ticket.set_fault(Site.of(conversation).settings.placed(fault))
    change = Change(ticket)  # before it has a number, so that its first entry lists no changes
    ticket.save()
    keep_details(ticket, contact)
    if uploads:
        ticket.uploads.add(*uploads)
    added = add_reporters(ticket, value.reports, sender=actor.member)
    set_remarks(ticket, value)
    change.record(TicketEvent.Kind.REPORTED, actor, **added)
    approve_if_urgent(ticket=ticket)
    group_with_its_kind(ticket=ticket)
    return ticket


def create_from_messages(
    *, messages: Sequence[Message], fault: Fault, key: str, reader: str = Ticket.Reader.BUILTIN
) -> Ticket:
    """For messages that the rules made no ticket of. Their senders are its reporters, with their photos."""
    read, first = as_read(messages), messages[0]
    reports = []
    for sender, member in {each.member.external_id: each.member for each in messages}.items():
        own = [each for each in read if each.sender == sender]
        ids, photos = tuple(each.id for each in own), tuple(photo for each in own for photo in each.photos)
        reports.append(state.Report(sender, own[-1].at, member.reply_language[:2], ids, photos))
    is_ready = fault.description and is_complete(fault) and reader != Ticket.Reader.UNREAD
    status = state.TicketStatus.DRAFT if is_ready else state.TicketStatus.INCOMPLETE
    value = state.Ticket(key, fault, tuple(reports), first.sent_at, status, reader=reader)
    return create_ticket(conversation=first.conversation, value=value, actor=Actor.of_reporter(first.member))
