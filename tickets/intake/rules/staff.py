"""What staff say in the group: it answers a question, or proposes that a job is done."""

from tickets.intake.reading import Act, Intent, Message
from tickets.intake.rules.actions import News
from tickets.intake.rules.followups import named_by
from tickets.intake.rules.state import Ticket
from tickets.intake.rules.turn import Turn

LINES_BACK = 3


def hear_staff(turn: Turn) -> None:
    reading = turn.reading
    pending = [each for each in turn.tickets.values() if each.is_pending and not each.fault.emergency]
    if "question" in reading.cues or not reading.text:
        return
    meant = _addressed(reading.messages[0], turn, pending)
    for ticket in meant or _just_asked(turn, pending):
        if ticket.fault.intent is Intent.INQUIRY and "small_talk" not in reading.cues:
            turn.mark(ticket, News.ANSWERED_BY_STAFF)
    approved = [each for each in pending if each.is_approved]
    done = [each for each in meant if each in approved] or named_by(reading, approved)
    if not (done or reading.things or reading.named_place) and len(approved) == 1:
        done = approved
    if reading.act is Act.FIXED and len(done) == 1:
        turn.mark(done[0], News.FIXED)


def _addressed(message: Message, turn: Turn, tickets: list[Ticket]) -> list[Ticket]:
    if quoted := message.quoted:
        return [each for each in tickets if quoted.id in each.messages or each.key in quoted.tickets]
    lines = {each.name: each.id for each in turn.state.recent if each.name in message.addressees}
    return [each for each in tickets if not set(lines.values()).isdisjoint(each.messages)]


def _just_asked(turn: Turn, tickets: list[Ticket]) -> list[Ticket]:
    """The ticket that was last spoken of, if staff answer straight after it and address nobody."""
    message = turn.reading.messages[0]
    for line in [] if message.quoted or message.addressees else turn.state.recent[::-1][:LINES_BACK]:
        if found := [each for each in tickets if line.id in each.messages]:
            return found
    return []
