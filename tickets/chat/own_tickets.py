"""A sender's own tickets, for commands and for the agent's tools. The sender always comes from a message."""

from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from bots.conversations import lock_conversation
from bots.models import Member, Message
from tickets.actions import wording
from tickets.actions.creation import create_from_messages
from tickets.intake.place import Source
from tickets.intake.reading import Intent
from tickets.models import Ticket
from tickets.models.values import as_values
from tickets.site.settings import Site
from tickets.site.wording import spoken_by


def tickets_of(*, member: Member) -> QuerySet[Ticket]:
    """Newest first. A group hears only of those reported in it; a direct chat, of all that the bot has."""
    conversation = member.conversation
    if conversation.is_direct:
        own = Ticket.objects.filter(
            reporters__member__external_id=member.external_id, conversation__bot=conversation.bot_id
        ).distinct()
    else:
        own = Ticket.objects.filter(reporters__member=member)
    return own.exclude(status=Ticket.Status.MERGED).order_by("-id")


def describe(*, member: Member, tickets: list[Ticket]) -> str:
    """How the tickets stand, one a line, in the sender's language and fit to be said where they are."""
    with spoken_by(member.conversation.bot, member.reply_language):
        return wording.status(as_values(tickets), private=member.conversation.is_direct)


@transaction.atomic
def file_for(
    *, message: Message, description: str, location: str = "", intent: str = Intent.REPAIR
) -> Ticket:
    """File a ticket for this message's sender, with its photos. A message that has one gets no second.

    A repair that lacks a place is saved as incomplete.
    """
    conversation = message.member.conversation = message.conversation
    lock_conversation(conversation)
    key = f"{message.pk}.filed"
    theirs = Ticket.objects.filter(reporters__messages=message)
    if earlier := Ticket.objects.filter(key=key).first() or theirs.first():
        return earlier
    site = Site.of(conversation)
    fault = site.builtin.fault(description, intent=Intent(intent))
    fault = replace(fault, place=site.typed_place(location, Source.SAID))
    return create_from_messages(messages=[message], fault=fault, key=key, reader=Ticket.Reader.AGENT)
