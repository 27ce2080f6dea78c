"""A correction replaces only what it corrects."""

from dataclasses import replace

from tickets.intake.place import Place, Relation
from tickets.intake.reading import Certainty, Fault, Intent, Reading
from tickets.intake.rules.collecting import at_same_place, collect, settle
from tickets.intake.rules.faults import are_linked, described, is_about
from tickets.intake.rules.filing import amend, moved
from tickets.intake.rules.turn import Turn


def correct(turn: Turn) -> None:
    reading = turn.reading
    tickets = turn.amendable()
    if any(fault.separate for fault in reading.faults) or not (turn.waiting() or tickets):
        collect(turn)
    elif turn.waiting():
        *others, last = turn.context.faults
        faults = (*(_relocated(fault, reading) for fault in others), _corrected(last, reading))
        turn.keep(replace(turn.context, faults=faults))
        settle(turn)
    else:
        things = (*reading.wrong_things, *reading.things)
        named = [ticket for ticket in tickets if is_about(ticket.fault, things)]
        first = (named or tickets)[0]
        for ticket in [first] if named else at_same_place(first, tickets):
            fault = (_corrected if ticket is first else _relocated)(ticket.fault, reading)
            if fault != ticket.fault or reading.photos:
                amend(turn, ticket, fault, corrects=True)


def _new_place(reading: Reading) -> Place | None:
    return reading.place or next((fault.place for fault in reading.faults if fault.place), None)


def _relocated(fault: Fault, reading: Reading) -> Fault:
    place = _new_place(reading)
    if not place or (place.relation is Relation.CAUSE and fault.intent is not Intent.COMPLAINT):
        return fault
    return moved(fault, place)


def _corrected(fault: Fault, reading: Reading) -> Fault:
    fault = _relocated(fault, reading)
    if not reading.faults:
        return described(fault, reading.detail)
    new = reading.faults[0]
    wrong = not set(fault.things).isdisjoint(reading.wrong_things) and new.things != fault.things
    excuse = new.intent is not fault.intent and _new_place(reading)  # "we swapped rooms, it is 35"
    if not new.things or excuse or (are_linked(fault, new) and not wrong):
        repeats = _new_place(reading) and not new.emergency  # the same fault again, at the right place
        return replace(
            fault if repeats else described(fault, new.description),
            emergency=fault.emergency or new.emergency,
        )
    fault = replace(fault, things=new.things, related=new.related, category=new.category)
    if new.certainty is Certainty.GUESS:
        return described(fault, new.description)  # it names the right thing, and the symptom stands
    emergency = fault.emergency or new.emergency
    return replace(fault, intent=new.intent, description=new.description, emergency=emergency)
