"""What staff decide about a flagged message. One that was dismissed or has expired can still be taken up."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from bots import live
from bots.conversations import lock_conversation, lock_conversations
from bots.models import Attachment, Conversation, Message, Status
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.contacts import keep_typed_details
from tickets.actions.creation import create_from_messages
from tickets.actions.flags import close
from tickets.actions.history import Change, lock
from tickets.intake.place import Source
from tickets.intake.reading import Fault, Intent, Scope
from tickets.intake.rules.faults import described
from tickets.intake.rules.places import is_complete
from tickets.models import Flag, Reporter, Ticket, TicketEvent
from tickets.site.settings import Site

Kind = TicketEvent.Kind


@transaction.atomic
def file_flag(*, flag: Flag, actor: Actor, emergency: bool = False) -> Ticket:
    lock_conversation(flag.conversation)
    _check_it_is_on_no_ticket(flag)
    if ticket := Ticket.objects.pending().filter(reporters__messages=flag.message).first():
        change = Change(ticket)  # a report that may also be a danger
        ticket.emergency |= emergency
        _put_on(ticket, flag, actor, change, Flag.State.FILED)
        return ticket
    fault = _fault_of(flag)
    if emergency:
        fault = replace(fault, emergency=True, intent=Intent.REPAIR)
    ticket = create_from_messages(messages=[flag.message], fault=fault, key=f"{flag.message_id}.flag")
    _put_on(ticket, flag, actor, Change(ticket), Flag.State.FILED)
    return ticket


@transaction.atomic
def attach_flag(*, flag: Flag, ticket: Ticket, actor: Actor) -> Ticket:
    """Its sender becomes a reporter. The ticket gains what the message adds, and keeps its status."""
    lock_conversations([flag.conversation, ticket.conversation])
    lock(ticket)
    _check_it_is_on_no_ticket(flag)
    if ticket.conversation.bot_id != flag.conversation.bot_id:
        raise Refused(_("#%(number)s belongs to another bot.") % {"number": ticket.pk})
    if ticket.merged_into_id:
        text = _("#%(number)s has been merged into #%(other)s. Add the message to that one.")
        raise Refused(text % {"number": ticket.pk, "other": ticket.merged_into_id})
    change = Change(ticket)
    if ticket.is_pending:
        _fill_in(ticket, flag)
    _put_on(ticket, flag, actor, change, Flag.State.ATTACHED)
    return ticket


@transaction.atomic
def dismiss_flag(*, flag: Flag, actor: Actor) -> None:
    lock_conversation(flag.conversation)
    flag.refresh_from_db()
    if not flag.is_waiting:
        raise _too_late(flag)
    close(flag, Flag.State.DISMISSED, by=actor.name)


def note_staff_answer(*, conversation: Conversation, message: Message | None, by: Any, **signal: Any) -> None:
    """Receives `staff_answered`. Other flags go on waiting: a question to their sender settles nothing."""
    flags = conversation.flags.filter(state=Flag.State.WAITING, reason=Flag.Reason.DIRECT)
    for flag in flags if conversation.is_direct else flags.filter(message=message):
        close(flag, Flag.State.ANSWERED, by=Actor.of_user(by).name)


def _check_it_is_on_no_ticket(flag: Flag) -> None:
    flag.refresh_from_db()
    if flag.ticket_id:
        raise _too_late(flag)


def _too_late(flag: Flag) -> Refused:
    facts = [flag.get_state_display(), f"#{flag.ticket_id}" if flag.ticket_id else "", flag.handled_by]
    text = _("This message has already been seen to: %(facts)s.")
    return Refused(text % {"facts": " · ".join(filter(None, facts))})


def _fault_of(flag: Flag) -> Fault:
    """As the rules understood it, or else its words as a repair, at the place that they give."""
    site = Site.of(flag.conversation)
    intent = Intent.INQUIRY if flag.reason == Flag.Reason.DIRECT else Intent.REPAIR
    fault = flag.value.fault or site.builtin.fault(flag.message.text, intent=intent)
    home = site.builtin.nickname_place(flag.message.member.name) if fault.scope is not Scope.SHARED else None
    return replace(fault, place=fault.place or (home and home.sourced(Source.NICKNAME)))


def _fill_in(ticket: Ticket, flag: Flag) -> None:
    """A place is only taken where one is missing: it is for staff to correct one."""
    fault, added = ticket.fault, _fault_of(flag)
    if flag.reason != Flag.Reason.FOLLOW_UP:
        fault = described(fault, added.description)
    if not is_complete(fault) and added.place and added.place.source is Source.SAID:
        fault = replace(fault, place=added.place)
    ticket.set_fault(Site.of(ticket.conversation).settings.placed(fault))
    if ticket.status == Ticket.Status.INCOMPLETE and fault.description and is_complete(fault):
        ticket.status = Ticket.Status.DRAFT


def _put_on(ticket: Ticket, flag: Flag, actor: Actor, change: Change, outcome: Flag.State) -> None:
    message = flag.message
    defaults = {"last_report_at": message.sent_at, "language": message.member.reply_language[:2]}
    reporter, _new = Reporter.objects.get_or_create(ticket=ticket, member=message.member, defaults=defaults)
    theirs = Attachment.objects.filter(Q(message=message) | Q(pk__in=flag.value.photos))
    added = theirs.filter(kind=Attachment.Kind.PHOTO).exclude(reports=reporter).values_list("pk", flat=True)
    reporter.messages.add(message)
    reporter.photos.add(*added)
    contacts = keep_typed_details(ticket, message.member, [message])
    change.record(Kind.ADDED, replace(actor, message=message), photos=len(added), contacts=contacts)
    status = Status.SAVED if outcome == Flag.State.FILED else Status.UPDATED
    message.outcome |= {"status": status, "intent": ticket.intent, "ticket": ticket.pk}
    message.save(update_fields=["outcome"])
    close(flag, outcome, ticket=ticket, by=actor.name)
    live.conversation_changed(flag.conversation_id)
