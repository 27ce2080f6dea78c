"""No report disappears: a message that could not be read goes to staff as a ticket."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from bots.conversations import lock_conversation
from bots.inbox import routing
from bots.inbox.handlers import Outcome
from bots.models import Attachment, Message, Status
from tickets.actions.reports import drop_unread, save_reported
from tickets.intake.reading import Fault, Intent
from tickets.intake.rules import state
from tickets.models import Ticket


@transaction.atomic
def hand_to_staff(*, message: Message, **signal: Any) -> None:
    """Receives `message_parked`. It calls no reader, since a reader may be what failed."""
    from tickets.pipeline.handler import IntakeHandler

    lock_conversation(message.conversation)
    message.refresh_from_db(fields=["state", "outcome"])
    was_ours = routing.in_sender_lane(message) and isinstance(routing.handler_for(message), IntakeHandler)
    if message.state != Message.State.PARKED or not was_ours or message.outcome.get("ticket"):
        return
    photos = message.attachments.filter(kind=Attachment.Kind.PHOTO).values_list("pk", flat=True)
    report = state.Report(
        message.member.external_id,
        message.sent_at,
        messages=(str(message.pk),),
        photos=tuple(map(str, photos)),
    )
    value = state.Ticket(
        key=f"{message.pk}.unread",
        fault=Fault(Intent.REPAIR, message.text),
        reports=(report,),
        opened_at=message.sent_at,
        status=state.TicketStatus.INCOMPLETE,
        reader=Ticket.Reader.UNREAD,
    )
    ticket = save_reported(conversation=message.conversation, value=value, member=message.member)
    message.outcome |= {"ticket": ticket.pk, "unread": True}
    message.save(update_fields=["outcome"])


def settle_retry(messages: Sequence[Message]) -> Outcome | None:
    """A parked message is read after all. That replaces its ticket, unless staff have taken it up."""
    taken_up = None
    for message in (each for each in messages if each.outcome.pop("unread", False)):
        ticket = Ticket.objects.filter(pk=message.outcome.pop("ticket")).first()
        if ticket and ticket.status == Ticket.Status.INCOMPLETE:
            drop_unread(ticket=ticket)
        elif ticket and len(messages) == 1:
            taken_up = Outcome(Status.SAVED, {"intent": ticket.intent, "ticket": ticket.pk})
    return taken_up
