"""Agreeing with a neighbour: "+1" joins a shared fault, and "mine too" is a report of one's own."""

from dataclasses import replace
from datetime import datetime

from tickets.intake.place import COMMON, Place, Relation, Role
from tickets.intake.reading import Act, Certainty, Fault, Intent, Scope
from tickets.intake.rules.collecting import add_faults, collect, settle
from tickets.intake.rules.faults import are_linked, described, joined
from tickets.intake.rules.filing import join
from tickets.intake.rules.places import completed, disagree, is_enough
from tickets.intake.rules.state import AGREEMENT_WINDOW, Ticket
from tickets.intake.rules.turn import Turn


def agree(turn: Turn) -> None:
    reading = turn.reading
    own = reading.faults[0] if reading.faults else None
    theirs, ticket = _last_spoken_of(turn, own)
    if theirs is None or len(reading.faults) > 1:
        collect(turn)
        return
    said = (own.place if own else None) or reading.place
    if ticket and _is_the_same(turn, theirs, said):
        join(turn, ticket, own, turn.context.messages if not turn.waiting() else (), _photos(turn))
        return
    fault = joined(theirs, own) if own else described(theirs, reading.detail)
    if own and own.things and own.certainty > Certainty.GUESS:
        fault = replace(own, certainty=Certainty.SURE)
    add_faults(turn, (_taken_over(turn, fault, theirs, said),))
    settle(turn)


def _photos(turn: Turn) -> tuple[str, ...]:
    held = () if turn.waiting() else turn.context.photos
    if not turn.waiting():
        turn.close_context()
    return (*held, *turn.take_photos())


def _last_spoken_of(turn: Turn, own: Fault | None) -> tuple[Fault | None, Ticket | None]:
    """The fault that a neighbour last spoke of, and its ticket if it has one yet."""
    sender, now = turn.reading.sender, turn.reading.at
    spoken: list[tuple[datetime, Fault, Ticket | None]] = [
        (report.at, ticket.fault, ticket)
        for ticket in turn.tickets.values()
        for report in ticket.reports
        if ticket.is_open
        and report.sender != sender
        and (ticket.opened_at <= now or not ticket.fault.emergency)
    ]
    spoken += [
        (context.at, fault, None)
        for context in turn.state.neighbours
        for fault in context.faults
        if fault.certainty > Certainty.GUESS
    ]
    named = own if own and own.things and own.certainty > Certainty.GUESS else None
    spoken = [
        (at, fault, ticket)
        for at, fault, ticket in spoken
        if now - at <= AGREEMENT_WINDOW and (not named or are_linked(named, fault))
    ]
    if not spoken:
        return None, None
    _, fault, ticket = max(reversed(spoken), key=lambda entry: entry[0])
    return fault, ticket


def _is_the_same(turn: Turn, theirs: Fault, said: Place | None) -> bool:
    """Whether the sender means the very same fault, and not one like it of their own."""
    place = theirs.place
    if (place and place.is_home) or theirs.scope is Scope.HOME:
        return False
    if theirs.intent is not Intent.REPAIR or (place and place.has(*COMMON)) or theirs.scope is Scope.SHARED:
        elsewhere = said and place and not said.is_home and disagree(said, place)
        return not (elsewhere and said and said.relation is Relation.HERE)
    if turn.reading.act is Act.SAME_AT_HOME or (said and said.is_home):
        return False
    return not (said and place and disagree(said, place))


def _taken_over(turn: Turn, fault: Fault, theirs: Fault, said: Place | None) -> Fault:
    """A neighbour's fault as the sender's own, but never in the neighbour's flat."""
    place, scope = said, fault.scope
    common = theirs.place.only(*COMMON) if theirs.place else None
    if theirs.intent is Intent.COMPLAINT and not (said and said.relation is Relation.HERE):
        place = theirs.place
    elif common and not (said and said.is_home):
        place = completed(said, common) if said else common.only(Role.SPOT)
    elif turn.reading.act is Act.SAME_AT_HOME and not is_enough(said):
        scope = Scope.HOME
    return replace(fault, place=place, scope=scope, separate=True, photos=())
