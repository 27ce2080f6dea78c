"""Staff make a ticket from messages that intake passed over."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots import live
from bots.conversations import lock_conversation
from bots.desk import MessageAction
from bots.models import Message, Status
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.claims import take
from tickets.actions.contexts import drop_context
from tickets.actions.creation import create_from_messages
from tickets.actions.flags import settle_flags
from tickets.intake.reading import Intent
from tickets.models import MessageContext, Ticket
from tickets.site.settings import Site

BY_HAND = ".staff"  # in the key of such a ticket


class MakeTicket(MessageAction):
    name = "ticket"
    label = _("Make a ticket")
    permission = "tickets.add_ticket"

    def run(self, *, messages: list[Message], by: Any) -> str:
        ticket = file_messages(messages=messages, actor=Actor.of_user(by))
        return reverse("admin:tickets_ticket_change", args=[ticket.pk])


@transaction.atomic
def file_messages(*, messages: list[Message], actor: Actor) -> Ticket:
    """One ticket, taken by its maker, with all the senders and photos. Nothing is said in the group."""
    conversation = messages[0].conversation
    lock_conversation(conversation)
    rows = conversation.messages.filter(pk__in=[each.pk for each in messages])
    messages = list(rows.select_related("member__conversation__bot").order_by("id"))
    if not messages or any(each.state == Message.State.QUEUED for each in messages):
        raise Refused(gettext("The bot is still reading these messages. Try again in a moment."))
    if earlier := Ticket.objects.filter(reporters__messages__in=messages).first():
        raise Refused(gettext("One of these messages already belongs to ticket #%d.") % earlier.pk)

    text = "\n".join(each.text for each in messages if each.text)
    fault = Site.of(conversation).builtin.fault(text, intent=Intent.REPAIR)
    key = f"{messages[0].pk}{BY_HAND}{messages[-1].pk}"
    ticket = create_from_messages(messages=messages, fault=fault, key=key)
    take(ticket=ticket, actor=actor)
    settle_flags(messages=[each.pk for each in messages])
    # An unfinished report of these messages would otherwise expire into a second ticket.
    for context in MessageContext.objects.filter(messages__in=messages).distinct():
        if not context.messages.exclude(pk__in=rows).exists():
            drop_context(member=context.member)
    for message in messages:
        message.outcome |= {"status": Status.SAVED, "intent": ticket.intent, "ticket": ticket.pk}
        message.save(update_fields=["outcome"])
    live.conversation_changed(conversation.pk)
    return ticket
