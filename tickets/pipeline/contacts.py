"""A line that only gives its sender's phone number or door code."""

from bots.inbox.handlers import Batch, Outcome
from bots.models import Message, Status
from bots.outbox.reactions import react
from tickets.actions.contacts import note_own_details
from tickets.intake.reader.privacy import gives_own_details
from tickets.models import MessageContext
from tickets.pipeline.effects import Effects


def gives_details(message: Message) -> bool:
    return gives_own_details(message.text) and not _is_to_a_neighbour(message)


def _is_to_a_neighbour(message: Message) -> bool:
    if quoted := message.quoted_message:
        return quoted.member_id != message.member_id and not quoted.member.is_staff
    if message.mentioned or not message.text.startswith("@"):
        return False
    staff = message.conversation.members.filter(external_id__in=message.conversation.bot.staff)
    return not any(message.text.startswith(f"@{each}") for each in staff)


def note_details(batch: Batch, effects: Effects) -> Outcome | None:
    """A line with no more than the sender's number or door code belongs to their ticket, however late."""
    given = [each for each in batch.messages if gives_details(each)]
    if not given or effects.saved:
        return None
    if any(each.value.faults for each in MessageContext.objects.filter(member=batch.last.member)):
        return None  # it is for the report that they are still making, which will find it
    noted = [note_own_details(message=each) for each in given]
    if ticket := next(filter(None, noted), None):
        react(message=batch.last)
        return Outcome(
            Status.UPDATED, {"intent": ticket.intent, "actionable": False, "missing": [], "ticket": ticket.pk}
        )
    return None
