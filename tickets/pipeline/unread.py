"""No report disappears: a message that could not be read goes to staff as a ticket."""

from typing import Any

from django.db import transaction

from bots.conversations import lock_conversation
from bots.inbox import routing
from bots.models import Message
from tickets.actions.creation import create_from_messages
from tickets.actions.reports import unread_key
from tickets.intake.reading import Fault, Intent
from tickets.models import Ticket
from tickets.pipeline.handler import IntakeHandler


@transaction.atomic
def hand_to_staff(*, message: Message, **signal: Any) -> None:
    """Receives `message_parked`. It calls no reader, since a reader may be what failed."""
    lock_conversation(message.conversation)
    message.refresh_from_db(fields=["state", "outcome"])
    was_ours = routing.in_sender_lane(message) and isinstance(routing.handler_for(message), IntakeHandler)
    if message.state != Message.State.PARKED or not was_ours or message.outcome.get("ticket"):
        return
    fault, key = Fault(Intent.REPAIR, message.text), unread_key(message)
    ticket = create_from_messages(messages=[message], fault=fault, key=key, reader=Ticket.Reader.UNREAD)
    message.outcome |= {"ticket": ticket.pk}
    message.save(update_fields=["outcome"])
