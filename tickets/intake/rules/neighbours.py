"""A neighbour takes a matter up: they share the fault, have one like it at home, or only know of it."""

from dataclasses import replace

from tickets.intake.place import COMMON, WIDE, Place, Relation, Role, Source
from tickets.intake.reading import Act, Certainty, Fault, Intent, Reading, Scope
from tickets.intake.rules import contexts
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.faults import accepts, moved
from tickets.intake.rules.filing import join
from tickets.intake.rules.incidents import outage_of
from tickets.intake.rules.places import Fit, completed, fit, in_one_building, is_complete, is_located
from tickets.intake.rules.state import Ticket, TicketStatus
from tickets.intake.rules.turn import Turn

AGREEMENTS = (Act.AGREE, Act.SAME_AT_HOME)


def has_it_too(reading: Reading) -> bool:
    agrees, place, roles = reading.act in AGREEMENTS, reading.place, reading.chances
    if "for_another" in reading.cues and not agrees and place and place.is_home:
        return False
    own_trouble = roles.agree + roles.report
    is_stated = bool(reading.firm_faults) and roles.chase < own_trouble
    return (agrees and roles.idle < 0.9) or own_trouble >= 0.5 or is_stated


def take_up(turn: Turn, ticket: Ticket) -> None:
    reading, theirs = turn.reading, ticket.fault
    said = reading.named_place
    if has_it_too(reading) and not _is_the_same(turn, theirs, said):
        contexts.report(turn, (_taken_over(turn, ticket, said),))
        return
    ticket = _placed_by_a_neighbour(turn, ticket, said)
    if (has_it_too(reading) or reading.photos) and (theirs.emergency or not _is_at_home(theirs)):
        join(turn, ticket, next(iter(reading.firm_faults), None))
    else:
        turn.save(turn.witnessed(ticket), Reply.UPDATED)


def _placed_by_a_neighbour(turn: Turn, ticket: Ticket, said: Place | None) -> Ticket:
    """It never replaces the reporter's own words about the place."""
    fault = ticket.fault
    is_assumed = bool(fault.place and fault.place.is_assumed and not fault.place.is_home)
    if said and said.is_home and (has_it_too(turn.reading) or fault.scope is Scope.SHARED):
        said = said.only(*WIDE)  # which is where the neighbour lives
    is_open = (is_assumed or not is_located(fault)) and fit(fault.place, said) is not Fit.CONFLICT
    if said and _shows_it_is_outside_the_flat(turn.reading, fault, said):
        fault, is_open = replace(fault, place=None), True
    if not (said and accepts(fault, said) and (is_open or _corrects_their_own_word(turn, ticket))):
        return ticket
    fault = moved(fault, said)
    assert fault.place is not None
    ticket = replace(ticket, fault=replace(fault, place=fault.place.sourced(Source.NEIGHBOUR)))
    if ticket.status is TicketStatus.INCOMPLETE and fault.description and is_complete(fault):
        ticket = replace(ticket, status=TicketStatus.DRAFT)
        turn.say(Reply.SAVED, ticket)
    return ticket


def _shows_it_is_outside_the_flat(reading: Reading, fault: Fault, said: Place) -> bool:
    """The flat was only assumed from the reporter's nickname."""
    is_assumed = bool(
        fault.place and fault.place.source is Source.NICKNAME and not fault.place.has(Role.INNER)
    )
    is_telling = fault.emergency or not has_it_too(reading)
    return is_assumed and is_telling and fault.scope is not Scope.HOME and said.has(Role.LANDMARK)


def _corrects_their_own_word(turn: Turn, ticket: Ticket) -> bool:
    reading, place = turn.reading, ticket.fault.place
    has_spoken = ticket.has_witness(reading.sender)
    return reading.act is Act.CORRECT and has_spoken and bool(place and place.source is Source.NEIGHBOUR)


def _is_at_home(fault: Fault) -> bool:
    return fault.intent is not Intent.COMPLAINT and (fault.is_in_a_home or fault.scope is Scope.HOME)


def _is_the_same(turn: Turn, theirs: Fault, said: Place | None) -> bool:
    """Whether the sender means the very same fault, and not one like it of their own."""
    reading, place = turn.reading, theirs.place
    own = said if said and said.is_home else reading.nickname_place
    if theirs.emergency:
        return True
    if _is_at_home(theirs):
        lives_there = own and own.is_home and fit(own, place) is Fit.SAME
        has_their_own = (
            reading.act in AGREEMENTS or outage_of(theirs) or (said and said.is_home) or turn.link.known < 0.8
        )
        return bool(lives_there or not has_their_own)
    if theirs.intent is not Intent.REPAIR or (place and place.has(*COMMON)) or theirs.scope is Scope.SHARED:
        return not said or said.is_home or in_one_building(said, place)
    return (
        reading.act is not Act.SAME_AT_HOME and not (said and said.is_home) and in_one_building(said, place)
    )


def _taken_over(turn: Turn, ticket: Ticket, said: Place | None) -> Fault:
    """A neighbour's fault as the sender's own, but never in the neighbour's flat or in their words."""
    reading, theirs = turn.reading, ticket.fault
    own = next((each for each in reading.firm_faults if each.things), None)
    words = "; ".join(filter(None, [theirs.title or theirs.category, reading.detail]))
    fault = own or replace(theirs, description=words).copied(ticket.key)
    place, scope = said, fault.scope
    common = theirs.place.only(*COMMON) if theirs.place else None
    if theirs.intent is Intent.COMPLAINT and not (said and said.relation is Relation.HERE):
        place = theirs.place
    elif common and not (said and said.is_home):
        place = completed(said, common) if said else common.only(Role.SPOT)
    elif _is_at_home(theirs) or reading.act is Act.SAME_AT_HOME:
        scope = Scope.HOME
    is_one = reading.act in AGREEMENTS or outage_of(theirs) or not own or turn.link.known >= 0.8
    is_near = in_one_building(place if place and place.building else reading.nickname_place, theirs.place)
    same_as = (theirs.same_as or ticket.key) if is_one and is_near and not common else ""
    return replace(fault, place=place, scope=scope, certainty=Certainty.SURE, photos=(), same_as=same_as)
