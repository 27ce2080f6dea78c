"""How much a conversation is told: a post, a reaction, or nothing."""

from tickets.intake.place import ADDRESS, COMMON
from tickets.intake.reading import Intent, Reading
from tickets.intake.rules.actions import Manner, Reply, Say
from tickets.intake.rules.state import Audience, State, Ticket

ACKNOWLEDGED = (Reply.SAVED, Reply.ASK_PLACE, Reply.JOINED, Reply.REOPENED)  # by a quiet desk


def manner_of(say: Say, state: State, reading: Reading) -> Manner:
    audience = state.settings.audience
    if say.reply is Reply.SAFETY or audience is Audience.DIRECT or reading.to_desk:
        return Manner.POST
    is_inquiry = say.reply is Reply.SAVED and all(each.fault.intent is Intent.INQUIRY for each in say.tickets)
    if is_inquiry and "to_desk" not in reading.cues:
        return Manner.SILENT
    if audience is Audience.QUIET:
        if reading.ticket_number is not None:
            return Manner.POST
        return Manner.REACTION if say.reply in ACKNOWLEDGED else Manner.SILENT
    if say.reply is Reply.UPDATED:
        is_news = say.query or any(_has_moved(each, state) for each in say.tickets)
        return Manner.POST if is_news else Manner.REACTION
    return Manner.REACTION if say.reply is Reply.JOINED else Manner.POST


def _has_moved(ticket: Ticket, state: State) -> bool:
    """A place that was only made more exact is not worth a post."""
    old = next((each.fault.place for each in state.tickets if each.key == ticket.key), None)
    new = ticket.fault.place
    return bool(old and new and not old.values(*ADDRESS, *COMMON) <= new.values(*ADDRESS, *COMMON))
