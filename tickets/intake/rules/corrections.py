"""A correction replaces only what it corrects."""

from dataclasses import replace

from tickets.intake.reading import Certainty, Fault, Reading
from tickets.intake.rules.contexts import at_same_place, settle
from tickets.intake.rules.faults import are_linked, described, is_about, moved
from tickets.intake.rules.filing import amend
from tickets.intake.rules.places import is_only_its_cause
from tickets.intake.rules.state import Ticket
from tickets.intake.rules.turn import Turn


def correct(turn: Turn, ticket: Ticket | None) -> None:
    """Without a ticket, it is of the sender's unfinished report."""
    reading = turn.reading
    if ticket is None:
        *others, last = turn.context.faults
        faults = (*(_relocated(fault, reading) for fault in others), _corrected(last, reading))
        turn.keep(replace(turn.context, faults=faults))
        settle(turn)
        return
    is_named = is_about(ticket.fault, (*reading.wrong_things, *reading.things))
    for each in at_same_place(ticket, [] if is_named else turn.amendable()):
        amend(turn, each, (_corrected if each is ticket else _relocated)(each.fault, reading), corrects=True)


def _relocated(fault: Fault, reading: Reading) -> Fault:
    place = reading.named_place
    return moved(fault, place) if place and not is_only_its_cause(place, fault) else fault


def _corrected(fault: Fault, reading: Reading) -> Fault:
    fault = _relocated(fault, reading)
    if not reading.faults:
        return described(fault, reading.detail)
    new = reading.faults[0]
    emergency = fault.emergency or new.emergency
    wrong = not set(fault.things).isdisjoint(reading.wrong_things) and new.things != fault.things
    excuse = new.intent is not fault.intent and reading.named_place  # "we swapped rooms, it is 35"
    if not new.things or excuse or (are_linked(fault, new) and not wrong):
        repeats = reading.named_place and not new.emergency  # the same fault again, at the right place
        return replace(fault if repeats else described(fault, new.description), emergency=emergency)
    fault = replace(fault, things=new.things, related=new.related, category=new.category, title=new.title)
    if new.certainty is Certainty.GUESS:  # it names the right thing, and the symptom stands
        return described(fault, new.description)
    return replace(fault, intent=new.intent, description=new.description, emergency=emergency)
