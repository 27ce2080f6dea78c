"""`/approve 12`, `/take 12`, `/done 12`. In place of the number, staff may quote the report."""

from abc import abstractmethod
from typing import ClassVar

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bots.models import Message, ReplyMode
from common.errors import Refused
from tickets.actions import claims, transitions
from tickets.actions.actors import Actor
from tickets.chat.references import ticket_and_note
from tickets.models import DispatchSettings, Ticket
from tickets.site.hours import end_of_quiet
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
            self.act(ticket, Actor.of_staff(message), note)
        except Refused as reason:
            return str(reason)
        if self.tells_reporters and _notice_is_heard_now(ticket, message):
            return ""
        return self.confirmation % {"number": ticket.pk, "name": message.member}


def _notice_is_heard_now(ticket: Ticket, message: Message) -> bool:
    """In this very group, where it also serves as the confirmation."""
    now = timezone.now()
    is_here = ticket.reporters.filter(member__conversation=message.conversation).exists()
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
