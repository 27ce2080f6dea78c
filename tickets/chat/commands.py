"""`/approve 12`, `/take 12`, `/done 12`. In place of the number, staff may quote the report."""

from abc import abstractmethod
from typing import ClassVar

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bots.models import Conversation, Message, ReplyMode
from common.errors import Refused
from tickets.actions import claims, holds, transitions
from tickets.actions.actors import Actor
from tickets.actions.assignments import assign
from tickets.actions.notes import add_note
from tickets.chat.days import day_and_rest
from tickets.chat.references import ticket_and_note
from tickets.models import DispatchSettings, Ticket
from tickets.orders.wording import day_of
from tickets.site.hours import end_of_quiet
from tickets.site.people import Assignee, assignee_called
from topics.base import Answer, App, Request


class TicketCommand(App):
    reply_mode = ReplyMode.DEFAULT
    staff_only = True
    confirmation: ClassVar[StrOrPromise]
    tells_reporters: ClassVar[bool] = False

    @abstractmethod
    def act(self, ticket: Ticket, actor: Actor, note: str) -> None: ...

    def handle(self, request: Request) -> Answer:
        return self.run(request.message, request.text)

    def run(self, message: Message, text: str) -> str:
        try:
            ticket, note = ticket_and_note(message, text)
            with transaction.atomic():
                self.act(ticket, Actor.of_staff(message), note)
        except Refused as reason:
            return str(reason)
        if self.tells_reporters and _notice_is_heard_now(ticket, message):
            return ""
        facts = {"assignee": ticket.assignee_name, "day": day_of(ticket.held_until)}
        return self.confirmation % {"number": ticket.pk, "name": message.member, **facts}


def _notice_is_heard_now(ticket: Ticket, message: Message) -> bool:
    """In this very group, where it also serves as the confirmation."""
    now = timezone.now()
    is_here = ticket.reporters.filter(member__conversation=message.conversation).exists()
    is_here &= ticket.status == Ticket.Status.RESOLVED or message.conversation.mode != Conversation.Mode.QUIET
    return is_here and end_of_quiet(DispatchSettings.of(ticket.conversation.bot_id), now) == now


class Approve(TicketCommand):
    id = "approve"
    command = "/approve"
    description = _("approve a ticket: /approve 12 (staff)")
    confirmation = _("#%(number)s is approved.")

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        transitions.approve(ticket=ticket, actor=actor, note=note)


class Take(TicketCommand):
    id = "take"
    command = "/take"
    description = _("take a ticket: /take 12 (staff)")
    confirmation = _("%(name)s has taken #%(number)s.")

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        claims.take(ticket=ticket, actor=actor, note=note)


class Assign(TicketCommand):
    id = "assign"
    command = "/assign"
    description = _("give a ticket to somebody: /assign 12 name (staff)")
    confirmation = _("#%(number)s is assigned to %(assignee)s.")

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        if not note:
            raise Refused(
                gettext("To whom? Write /assign %(number)s and a name, or “me”.") % {"number": ticket.pk}
            )
        name = note.removeprefix("to ").removeprefix("给")
        is_themselves = name.casefold() in ("me", "我", "自己")
        if is_themselves and actor.member:
            assign(ticket=ticket, actor=actor, to=Assignee.of_member(actor.member))
        else:
            assign(ticket=ticket, actor=actor, to=assignee_called(ticket.conversation.bot, name))


class Hold(TicketCommand):
    id = "hold"
    command = "/hold"
    description = _("put a ticket on hold; the reporter is told why: /hold 12 parts, until Friday (staff)")
    confirmation = _("#%(number)s is on hold until %(day)s.")
    tells_reporters = True

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        """A second line is a note for staff."""
        day, rest = day_and_rest(note, today=timezone.localdate())
        reason, _break, aside = rest.partition("\n")
        holds.hold(ticket=ticket, actor=actor, reason=reason, until=holds.start_of(day) if day else None)
        if aside.strip():
            add_note(ticket=ticket, actor=actor, text=aside)


class Resume(TicketCommand):
    id = "resume"
    command = "/resume"
    description = _("end a hold: /resume 12 (staff)")
    confirmation = _("#%(number)s is no longer on hold.")

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        holds.resume(ticket=ticket, actor=actor, note=note)


class Note(TicketCommand):
    id = "note"
    command = "/note"
    description = _("add a note for staff: /note 12 text (staff)")
    confirmation = _("Noted on #%(number)s.")

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        add_note(ticket=ticket, actor=actor, text=note)


class Done(TicketCommand):
    id = "done"
    command = "/done"
    description = _("finish a ticket: /done 12 (staff)")
    confirmation = _("#%(number)s is done. Thank you.")
    tells_reporters = True

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        transitions.resolve(ticket=ticket, actor=actor, note=note)


class Reject(TicketCommand):
    id = "reject"
    command = "/reject"
    description = _("reject a ticket; the reason is not passed on: /reject 12 why (staff)")
    confirmation = _("#%(number)s is rejected.")
    tells_reporters = True

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        transitions.reject(ticket=ticket, actor=actor, reason=note)


class FalseAlarm(TicketCommand):
    id = "falsealarm"
    command = "/falsealarm"
    description = _("close an emergency that is none: /falsealarm 12 (staff)")
    confirmation = _("#%(number)s is closed as a false alarm.")
    tells_reporters = True

    def act(self, ticket: Ticket, actor: Actor, note: str) -> None:
        transitions.mark_false_alarm(ticket=ticket, actor=actor, note=note)
