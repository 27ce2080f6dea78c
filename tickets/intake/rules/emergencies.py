"""An emergency is saved at once, and joins another only if it is surely the same."""

from dataclasses import replace

from tickets.intake.reading import Fault
from tickets.intake.rules import contexts
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.faults import are_linked, described, extended
from tickets.intake.rules.filing import amend, file, join
from tickets.intake.rules.known_matters import as_ticket
from tickets.intake.rules.locations import locate
from tickets.intake.rules.places import Fit, fit, in_one_building
from tickets.intake.rules.state import Ticket
from tickets.intake.rules.turn import Turn, union


def raise_alarm(turn: Turn) -> None:
    for index, fault in enumerate(each for each in turn.reading.faults if each.emergency):
        matter = None if index else turn.link.sure_of
        is_own_context = matter and not matter.ticket and turn.reading.sender in matter.reporters
        ticket = as_ticket(turn, matter) if matter and not is_own_context else None
        if not (ticket and ticket.is_pending and _is_the_same(fault, ticket.fault)):
            _open(turn, fault)
        elif ticket.report_of(turn.reading.sender):
            amend(turn, ticket, extended(ticket.fault, fault))
        elif _is_in_another_flat(fault, ticket.fault):
            is_near = ticket.fault.emergency and in_one_building(fault.place, ticket.fault.place)
            _open(turn, replace(fault, same_as=ticket.key if is_near else ""))
        else:
            join(turn, ticket, fault)
    alarmed = {message for each in turn.saved() if each.fault.emergency for message in each.messages}
    for flag in turn.state.flags:
        if flag.message in alarmed:
            turn.settle(flag)


def _is_the_same(new: Fault, old: Fault) -> bool:
    if old.emergency and new.hazard != old.hazard and not are_linked(new, old):
        return False
    return fit(new.place, old.place) is not Fit.CONFLICT or in_one_building(new.place, old.place)


def _is_in_another_flat(new: Fault, old: Fault) -> bool:
    is_elsewhere = new.is_in_a_home and fit(new.place, old.place) is Fit.CONFLICT
    return old.is_in_a_home and (is_elsewhere or not old.emergency)


def _open(turn: Turn, fault: Fault) -> None:
    context = turn.context
    file(turn, locate(turn, fault), () if context.faults else context.messages, turn.take_photos())
    if context.messages:
        finish_alarms(turn, [each for each in turn.saved() if each.fault.emergency][-1:], is_said=False)


def finish_alarms(turn: Turn, alarms: list[Ticket], *, is_said: bool = True) -> None:
    """Give the tickets that a message raised on arrival what it could not bring then."""
    ticket, context, reading = alarms[0], turn.context, turn.reading
    fault = ticket.fault
    if fault.place and fault.place.is_assumed and context.place and len(ticket.reports) == 1:
        fault = replace(fault, place=None)
    for new in reading.faults if len(alarms) == 1 else ():
        if new.emergency:
            fault = extended(fault, new) if len(reading.messages) > 1 else described(fault, new.description)
    matter = turn.link.sure_of
    is_linked = matter is not None and matter.source == turn.state.context
    same = [old for old in context.faults if are_linked(fault, old) or not old.things or is_linked]
    rest = tuple(old for old in context.faults if old not in same)
    for old in same:
        fault = replace(extended(old, fault), certainty=fault.certainty, photos=())
    photos = tuple(photo for photo in context.photos if not any(photo in old.photos for old in rest))
    ticket = turn.signed(ticket, context.messages, union(photos, turn.take_photos()))
    turn.save(replace(ticket, fault=locate(turn, fault)))
    turn.context = replace(context, faults=rest, place=None, photos=union(*(old.photos for old in rest)))
    if not rest:
        turn.close_context()
    if is_said:
        turn.say(Reply.SAFETY, *alarms, aloud=False)
        if reading.is_emergency:
            contexts.report(turn, tuple(new for new in reading.faults if not new.emergency))
