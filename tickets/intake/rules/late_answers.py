"""Where staff carry the messages, an answer comes long after its context has ended. It still counts."""

from dataclasses import replace

from tickets.intake.place import Relation
from tickets.intake.reading import Act, Certainty, Fault, Reading
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.faults import accepts, are_linked, extended, moved
from tickets.intake.rules.filing import amend
from tickets.intake.rules.locations import locate
from tickets.intake.rules.places import is_complete, lacks_place
from tickets.intake.rules.state import Ticket, TicketStatus
from tickets.intake.rules.turn import Turn


def answer_late(turn: Turn) -> bool:
    """Give the sender's last report what it lacked. False if the message is something else."""
    answered = False
    for ticket in _unfinished(turn):
        if (fault := _answered(ticket.fault, turn.reading)) is None:
            continue
        answered, fault = True, locate(turn, fault)
        if not is_complete(fault):
            turn.save(turn.signed(replace(ticket, fault=fault), photos=turn.take_photos()), Reply.ASK_PLACE)
        else:
            amend(turn, ticket, fault)
    return answered


def _unfinished(turn: Turn) -> list[Ticket]:
    reading, settings, own = turn.reading, turn.state.settings, turn.own()
    if not own or turn.waiting() or reading.act not in (Act.NONE, Act.CORRECT):
        return []
    last_spoke = turn.report_on(own[0]).at
    if not settings.patience or reading.at - last_spoke >= settings.patience:
        return []
    amendable = turn.amendable()
    return [
        ticket
        for ticket in own
        if turn.report_on(ticket).at == last_spoke
        and ticket not in amendable
        and (ticket.status is TicketStatus.INCOMPLETE or (ticket.is_open and _was_asked_where(ticket.fault)))
    ]


def _was_asked_where(fault: Fault) -> bool:
    return lacks_place(fault) or bool(fault.place and fault.place.doubt)


def _answered(old: Fault, reading: Reading) -> Fault | None:
    match reading.faults:
        case ():
            place = reading.place
            is_meant = place and (place.relation is not Relation.PASSING or place.is_home)
            return moved(old, place) if place and is_meant and accepts(old, place) else None
        case (new,) if not new.emergency or old.emergency:
            new = replace(new, place=new.place or reading.place)
            if not old.description:  # they had only asked for a repair
                return replace(new, place=new.place or old.place) if new.certainty > Certainty.GUESS else None
            is_vague = new.certainty is Certainty.GUESS and new.place is not None
            return extended(old, new) if is_vague or are_linked(new, old) else None
    return None
