"""Finding a place for a fault whose own words give too little. A place is never invented."""

from collections.abc import Iterator
from dataclasses import replace

from tickets.intake.place import ADDRESS, COMMON, WIDE, Doubt, Place, Relation, Role, Source
from tickets.intake.reading import Fault, Intent, Scope
from tickets.intake.rules.places import (
    completed,
    disagree,
    is_enough,
    is_located,
    is_only_its_cause,
    is_only_the_top_floor,
)
from tickets.intake.rules.state import Settings, Ticket, TicketStatus
from tickets.intake.rules.turn import Turn

MET_AT_HOME = ("pests", "heating", "plumbing")  # a complaint of these is about the sender's own flat


def locate(turn: Turn, fault: Fault) -> Fault:
    """The fault at the first place that is enough for it, or as it was."""
    if fault.place and (is_only_its_cause(fault.place, fault) or fault.place.relation is Relation.PASSING):
        fault = replace(fault, place=None)
    held = turn.context.place
    if held and fault.intent is not Intent.INQUIRY and (place := _beside(fault, held)):
        fault = replace(fault, place=place)
    if fault.intent is Intent.INQUIRY or fault.scope is Scope.NOWHERE:
        return _with_their_flat(turn, fault)
    said = fault.place
    if said and is_only_the_top_floor(said) and not _is_shared(fault) and (home := next(_homes(turn), None)):
        fault = replace(fault, place=completed(said.only(Role.INNER), home))
    if not is_located(fault):
        places = (place for place in _candidates(turn, fault) if is_enough(place, fault.scope))
        fault = replace(fault, place=next(places, fault.place))
    return _in_their_building(turn, fault)


def _with_their_flat(turn: Turn, fault: Fault) -> Fault:
    """It needs no place, but staff must know whose bill or badge is meant."""
    flat = turn.reading.nickname_place
    if fault.place or fault.intent is Intent.COMPLAINT or not (flat and flat.is_home):
        return fault
    return replace(fault, place=flat.sourced(Source.NICKNAME))


def _in_their_building(turn: Turn, fault: Fault) -> Fault:
    """A floor, a stair or a bare number that a resident names is in their own building."""
    place, home = fault.place, turn.reading.nickname_place
    if not (place and home) or place.has(Role.AREA, Role.BUILDING) or turn.state.settings.register:
        return fault
    wide = home.only(*WIDE)
    if not wide or disagree(place, wide) or not place.has(Role.FLOOR, Role.ROOM, Role.SPOT, Role.UNIT):
        return fault
    source = place.source if place.is_home else Source.NICKNAME
    return replace(fault, place=completed(place, wide).sourced(source))


def _candidates(turn: Turn, fault: Fault) -> Iterator[Place | None]:
    if fault.intent is not Intent.COMPLAINT:
        earlier = (ticket.fault for ticket in _not_at_a_neighbours(turn, turn.amendable()))
        for other in (*earlier, *turn.reading.faults):
            if other.place and other.intent is not Intent.COMPLAINT and is_located(other):
                yield _beside(fault, other.place.only(*ADDRESS, *COMMON) or other.place)
    settings = turn.state.settings
    if poster := settings.poster:
        yield _beside(fault, poster) or (None if fault.scope is Scope.HOME else poster)
    if _is_shared(fault):
        yield from _shared_places(settings, fault.place)
    elif fault.intent is not Intent.COMPLAINT or fault.category in MET_AT_HOME:
        for home in _homes(turn):
            if settings.resolved(home).doubt is not Doubt.UNKNOWN:  # such as the 1988 of a nickname
                yield _beside(fault, home)


def _not_at_a_neighbours(turn: Turn, tickets: list[Ticket]) -> list[Ticket]:
    """Somebody who joins the ticket of a flat, or is merged into it, does not live there for that."""
    return [
        each for each in tickets if each.reporters[0] == turn.reading.sender or not each.fault.is_in_a_home
    ]


def _shared_places(settings: Settings, said: Place | None) -> Iterator[Place]:
    sole = settings.sole_places.get(said.value(Role.SPOT)) if said else None
    default = settings.default_building
    if sole and not (default and disagree(sole, default)):
        yield sole.sourced(Source.REGISTER)
    if default:
        yield completed(said, default).sourced(Source.DEFAULT_BUILDING)


def _is_shared(fault: Fault) -> bool:
    if fault.scope is Scope.HOME:
        return False  # "my hallway"
    return fault.scope is Scope.SHARED or bool(fault.place and fault.place.has(*COMMON))


def _beside(fault: Fault, known: Place) -> Place | None:
    """The fault's place, filled in from another that the sender gave, if it can be there."""
    own = fault.place
    if own and is_located(fault):
        fills = not disagree(own, known) and not own.has(Role.LANDMARK)
        extra = known.only(*(ADDRESS if known.is_home and not _is_shared(fault) else WIDE))
        return completed(own, extra) if fills and extra else None
    if fault.scope is Scope.HOME and known.has(*COMMON):
        return None
    if _is_shared(fault) and known.is_home:
        known = known.only(*WIDE) or known
    elif own and own.has(*COMMON):
        known = known.only(*ADDRESS, Role.LANDMARK) or known
    if own and own.building and known.building not in ("", own.building):
        return None
    return completed(own, known)


def _homes(turn: Turn) -> Iterator[Place]:
    if turn.reading.is_forwarded:
        return
    if turn.reading.nickname_place and turn.reading.nickname_place.is_home:
        yield turn.reading.nickname_place.sourced(Source.NICKNAME)
    earlier = [
        ticket.fault.place
        for ticket in _not_at_a_neighbours(turn, turn.own())
        if ticket.fault.intent is not Intent.COMPLAINT and ticket.status is not TicketStatus.REJECTED
    ]
    for place in (*earlier, turn.state.home):
        if place and place.is_home and (flat := place.only(*ADDRESS)):
            yield flat.sourced(Source.EARLIER_TICKET)
