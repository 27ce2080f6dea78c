"""Fragments in any order: they wait in the sender's context until they make a ticket."""

from dataclasses import replace

from tickets.intake.place import Place, Relation, Role
from tickets.intake.reading import Act, Fault, Scope
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.faults import accepts, described, is_about, joined, moved
from tickets.intake.rules.filing import amend, file
from tickets.intake.rules.locations import locate
from tickets.intake.rules.places import corrected, is_complete, lacks_place
from tickets.intake.rules.state import Ticket
from tickets.intake.rules.turn import Turn, union

MOST_QUESTIONS = 2


def report(turn: Turn, faults: tuple[Fault, ...]) -> None:
    """Each of these is a new matter."""
    if not faults:
        return
    new = [_with_photos(turn, fault.at_least_likely()) for fault in faults]
    turn.keep(replace(turn.context, faults=(*turn.waiting(), *new)))
    settle(turn)


def _with_photos(turn: Turn, fault: Fault) -> Fault:
    photos = turn.take_photos()
    if photos:
        turn.context = replace(turn.context, photos=union(turn.context.photos, photos))
    return replace(fault, photos=union(fault.photos, photos))


def add_to_context(turn: Turn) -> None:
    """A place, more words or photos for the sender's unfinished report."""
    reading, faults = turn.reading, list(turn.context.faults)
    if not faults:  # they had only asked for a repair
        report(turn, reading.faults)
        hold(turn)
        return
    if place := reading.named_place:
        for index in _meant_by(place, faults, reading.things):
            faults[index] = moved(faults[index], place)
        for ticket in turn.amendable():
            if ticket.fault.emergency and lacks_place(ticket.fault) and accepts(ticket.fault, place):
                amend(turn, ticket, moved(ticket.fault, place))
    index = next((n for n, fault in enumerate(faults) if is_about(fault, reading.things)), -1)
    fault = faults[index]
    fault = joined(fault, reading.faults[0]) if reading.faults else described(fault, reading.detail)
    faults[index] = _with_photos(turn, fault.at_least_likely())
    turn.keep(replace(turn.context, faults=tuple(faults)))
    settle(turn, asks=bool(place) or not turn.context.questions or turn.is_one_to_one)


def _meant_by(place: Place, faults: list[Fault], things: tuple[str, ...]) -> list[int]:
    """Which of the waiting faults an answer locates: those it names, or that can be there, or all."""
    able = [index for index, fault in enumerate(faults) if accepts(fault, place)]
    unlikely = Scope.SHARED if place.is_home else Scope.HOME
    named = [index for index in able if is_about(faults[index], things)]
    return named or [index for index in able if faults[index].scope is not unlikely] or able


def at_same_place(first: Ticket, tickets: list[Ticket]) -> list[Ticket]:
    """`first`, and the tickets that took the same flat: a correction of it is of them all."""

    def flat(ticket: Ticket) -> set[str]:
        place = ticket.fault.place
        return {part.value for part in place.parts if part.role is not Role.INNER} if place else set()

    others = (each for each in tickets if each.key != first.key)
    return [first, *(each for each in others if flat(first) and flat(each) == flat(first))]


def hold(turn: Turn) -> None:
    """Keep a place or photos silently until a fault follows."""
    reading, context = turn.reading, turn.context
    if turn.has_acted or context.faults:
        return
    place = None if turn.link.with_neighbour else reading.place
    calls = reading.act is Act.CALL and not turn.amendable() and (turn.link.new >= 0.3 or reading.to_desk)
    is_a_small_number = place and place.bare and len(place.text) < 3
    if is_a_small_number or (place and place.relation in (Relation.PASSING, Relation.CAUSE)):
        place = None
    if not (place or reading.photos or calls):
        return
    held = corrected(context.place, place) if place else context.place
    turn.held = True
    turn.keep(replace(context, place=held, called=context.called or calls))
    settle(turn)


def settle(turn: Turn, *, asks: bool = True) -> None:
    """File what is complete in the context, and ask about the rest."""
    context = turn.context
    faults = [locate(turn, fault) for fault in context.faults]
    ready = [fault for fault in faults if is_complete(fault)]
    rest = [fault for fault in faults if fault not in ready]
    claimed = {photo for fault in faults for photo in fault.photos}
    loose = tuple(photo for photo in context.photos if photo not in claimed)
    for fault in ready:
        file(turn, fault, context.messages, union(loose, fault.photos))
        loose = ()
    if ready:
        rest = [locate(turn, fault) for fault in rest]
        for fault in [fault for fault in rest if is_complete(fault)]:
            file(turn, fault, context.messages, fault.photos)
            rest.remove(fault)
        photos = union(*(fault.photos for fault in rest))
        context = replace(context, place=None, photos=photos, called=False)
    turn.context = replace(context, faults=tuple(rest))
    if ready and not rest:
        turn.close_context()
    elif turn.waiting():
        ask(turn, Reply.ASK_PLACE, aloud=asks)
    elif turn.context.called:
        ask(turn, Reply.ASK_FAULT)


def ask(turn: Turn, question: Reply, *, aloud: bool = True) -> None:
    asked = turn.context.questions
    turn.say(question, aloud=aloud and asked < MOST_QUESTIONS)
    turn.context = replace(turn.context, questions=min(asked + aloud, MOST_QUESTIONS))
