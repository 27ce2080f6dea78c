"""A correction replaces only what it corrects."""

from dataclasses import replace

from tickets.intake.place import Relation
from tickets.intake.reading import Certainty, Fault, Intent, Reading
from tickets.intake.rules.collecting import at_same_place, settle
from tickets.intake.rules.faults import are_linked, described, is_about, moved
from tickets.intake.rules.filing import amend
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
    if not place or (place.relation is Relation.CAUSE and fault.intent is not Intent.COMPLAINT):
        return fault
    return moved(fault, place)


def _corrected(fault: Fault, reading: Reading) -> Fault:
    fault = _relocated(fault, reading)
    if not reading.faults:
        return described(fault, reading.detail)
    new = reading.faults[0]
    wrong = not set(fault.things).isdisjoint(reading.wrong_things) and new.things != fault.things
    excuse = new.intent is not fault.intent and reading.named_place  # "we swapped rooms, it is 35"
    if not new.things or excuse or (are_linked(fault, new) and not wrong):
        repeats = reading.named_place and not new.emergency  # the same fault again, at the right place
        return replace(
            fault if repeats else described(fault, new.description),
            emergency=fault.emergency or new.emergency,
        )
    fault = replace(fault, things=new.things, related=new.related, category=new.category)
    if new.certainty is Certainty.GUESS:
        return replace(
            described(fault, new.description), title=new.title
        )  # it names the right thing, and the symptom stands
    emergency = fault.emergency or new.emergency
    return replace(
        fault, intent=new.intent, title=new.title, description=new.description, emergency=emergency
    )
