"""Fragments in any order: each joins the sender's context or one of their fresh tickets."""

from dataclasses import replace

from tickets.intake.place import Place, Relation, Role
from tickets.intake.reading import Act, Certainty, Fault, Intent, Scope
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.faults import accepts, are_linked, continues, described, is_about, joined
from tickets.intake.rules.filing import amend, file, moved
from tickets.intake.rules.locating import locate
from tickets.intake.rules.places import corrected, is_complete, is_enough, is_located, lacks_place
from tickets.intake.rules.state import Ticket
from tickets.intake.rules.turn import Turn, union

MOST_QUESTIONS = 2


def collect(turn: Turn) -> None:
    before = turn.context
    if turn.reading.faults:
        add_faults(turn, turn.reading.faults)
    else:
        _add_fragment(turn)
    if turn.context is not before:
        settle(turn)


def add_faults(turn: Turn, faults: tuple[Fault, ...]) -> None:
    """Add each fault to the report that it continues, or else to the context as a new one."""
    tickets = turn.amendable()
    waiting = list(turn.context.faults)
    new = []
    for fault in faults:
        fault = replace(fault, place=fault.place or turn.reading.place)
        earlier = _continued(fault, [*reversed(turn.waiting()), *(ticket.fault for ticket in tickets)])
        earlier = earlier or _continued(fault, waiting)
        if earlier is None:
            new.append(fault)
        elif earlier in waiting:
            waiting[waiting.index(earlier)] = _with_photos(turn, extended(earlier, fault))
        elif ticket := next((ticket for ticket in tickets if ticket.fault == earlier), None):
            ticket = turn.tickets[ticket.key]
            amend(turn, ticket, extended(ticket.fault, fault))
        else:
            new.append(fault)
    if new and not new[0].separate:
        waiting = [fault for fault in waiting if fault.certainty > Certainty.GUESS]
    waiting += [_with_photos(turn, fault) for fault in new]
    if tuple(waiting) != turn.context.faults or (turn.waiting() and turn.reading.photos):
        turn.held = bool(turn.reading.photos)
        turn.keep(replace(turn.context, faults=tuple(waiting)))
    elif turn.waiting():
        ask(turn, Reply.ASK_PLACE)


def _continued(fault: Fault, earlier: list[Fault]) -> Fault | None:
    candidates = [old for old in earlier if continues(fault, old)]
    return next((old for old in candidates if are_linked(fault, old)), candidates[0] if candidates else None)


def extended(old: Fault, new: Fault) -> Fault:
    fault = joined(old, new)
    place = new.place
    if (
        place
        and new.certainty is Certainty.GUESS
        and is_located(old)
        and old.place
        and not old.place.is_assumed
    ):
        return fault  # too vague to move a report
    if place and (not is_located(old) or is_enough(place)) and accepts(old, place):
        return moved(fault, place)
    return fault


def _with_photos(turn: Turn, fault: Fault) -> Fault:
    photos = turn.take_photos()
    if photos:
        turn.context = replace(turn.context, photos=union(turn.context.photos, photos))
    return replace(fault, photos=union(fault.photos, photos))


def _add_fragment(turn: Turn) -> None:
    """Add a place, a detail or photos."""
    reading = turn.reading
    tickets = turn.amendable()
    if turn.waiting() or (turn.context.faults and not tickets):
        _add_to_context(turn)
    elif not (tickets and _add_to_tickets(turn, tickets)):
        _hold(turn, calls=reading.act is Act.CALL and not tickets)


def _add_to_context(turn: Turn) -> None:
    reading = turn.reading
    faults = list(turn.context.faults)
    if place := reading.place:
        for index in _meant_by(place, faults, reading.things):
            faults[index] = moved(faults[index], place)
        for ticket in turn.amendable():
            if ticket.fault.emergency and lacks_place(ticket.fault) and accepts(ticket.fault, place):
                amend(turn, ticket, moved(ticket.fault, place))
    index = next((n for n, fault in enumerate(faults) if is_about(fault, reading.things)), -1)
    if (detail := turn.detail_after(turn.context.messages)) and (turn.waiting() or reading.detail):
        faults[index] = described(faults[index], detail)
    elif reading.act is Act.CALL:
        faults[index] = replace(faults[index], certainty=max(faults[index].certainty, Certainty.LIKELY))
    faults[index] = _with_photos(turn, faults[index])
    if tuple(faults) != turn.context.faults:
        turn.held = bool(reading.photos or reading.place)
        turn.keep(replace(turn.context, faults=tuple(faults)))


def _meant_by(place: Place, faults: list[Fault], things: tuple[str, ...]) -> list[int]:
    """Which of the waiting faults an answer locates: those it names, or that can be there, or all."""
    vague = place.relation is Relation.PASSING or (place.bare and len(place.text) < 3)
    able = [
        index
        for index, fault in enumerate(faults)
        if accepts(fault, place) and not (vague and fault.certainty is Certainty.GUESS)
    ]
    unlikely = Scope.SHARED if place.is_home else Scope.HOME
    named = [index for index in able if is_about(faults[index], things)]
    return named or [index for index in able if faults[index].scope is not unlikely] or able


def _add_to_tickets(turn: Turn, tickets: list[Ticket]) -> bool:
    reading = turn.reading
    named = [ticket for ticket in tickets if is_about(ticket.fault, reading.things)]
    unplaced = [ticket for ticket in tickets if lacks_place(ticket.fault)] if reading.place else []
    first = (named or unplaced or tickets)[0]
    faults = {first.key: described(first.fault, turn.detail_after(first.messages))}
    if reading.place and accepts(first.fault, reading.place):
        for ticket in [first] if named else at_same_place(first, tickets):
            faults[ticket.key] = moved(faults.get(ticket.key, ticket.fault), reading.place)
    elif reading.place and not reading.detail and reading.place.relation is Relation.HERE:
        return False  # it may be where their next fault is
    changed = [key for key, fault in faults.items() if fault != turn.tickets[key].fault or reading.photos]
    for key in changed:
        amend(turn, turn.tickets[key], faults[key])
    return bool(changed)


def at_same_place(first: Ticket, tickets: list[Ticket]) -> list[Ticket]:
    """`first`, and the tickets that took the same flat: a correction of it is of them all."""

    def flat(ticket: Ticket) -> set[str]:
        place = ticket.fault.place
        return {part.value for part in place.parts if part.role is not Role.INNER} if place else set()

    return [ticket for ticket in tickets if ticket is first or (flat(first) and flat(ticket) == flat(first))]


def _hold(turn: Turn, *, calls: bool) -> None:
    """Keep a place or photos silently until a fault follows."""
    place = turn.reading.place
    if place and (
        place.relation in (Relation.PASSING, Relation.CAUSE) or (place.bare and len(place.text) < 3)
    ):
        place = None
    if not (place or turn.reading.photos or calls):
        return
    held = corrected(turn.context.place, place) if place else turn.context.place
    turn.held = True
    turn.keep(replace(turn.context, place=held, called=turn.context.called or calls))


def settle(turn: Turn) -> None:
    """File what is complete in the context, and ask about the rest."""
    context = turn.context
    faults = [locate(turn, fault) for fault in context.faults]
    ready = [fault for fault in faults if _is_ready(fault)]
    rest = [fault for fault in faults if fault not in ready]
    claimed = {photo for fault in faults for photo in fault.photos}
    loose = tuple(photo for photo in context.photos if photo not in claimed)
    for fault in ready:
        file(turn, fault, context.messages, union(loose, fault.photos))
        loose = ()
    if ready:
        rest = [locate(turn, fault) for fault in rest if fault.certainty > Certainty.GUESS or fault.separate]
        for fault in [fault for fault in rest if _is_ready(fault)]:
            file(turn, fault, context.messages, fault.photos)
            rest.remove(fault)
        photos = union(*(fault.photos for fault in rest))
        context = replace(context, place=None, photos=photos, called=False)
    turn.context = replace(context, faults=tuple(rest))
    if ready and not rest:
        turn.close_context()
    elif turn.waiting():
        ask(turn, Reply.ASK_PLACE)
    elif turn.context.called:
        ask(turn, Reply.ASK_FAULT)


def _is_ready(fault: Fault) -> bool:
    if fault.certainty > Certainty.GUESS:
        return is_complete(fault)
    return fault.intent is not Intent.INQUIRY and is_located(fault)


def ask(turn: Turn, question: Reply) -> None:
    asked = turn.context.questions
    turn.say(question, aloud=asked < MOST_QUESTIONS)
    turn.context = replace(turn.context, questions=min(asked + 1, MOST_QUESTIONS))
