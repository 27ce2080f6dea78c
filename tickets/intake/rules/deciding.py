"""The entry to the rules: which of them a reading goes to."""

from collections.abc import Callable
from dataclasses import replace

from tickets.intake.reading import Act, Fault, Intent, Reading
from tickets.intake.rules.actions import Decision, Outcome, Reply
from tickets.intake.rules.collecting import add_faults, collect, extended, settle
from tickets.intake.rules.correcting import correct
from tickets.intake.rules.faults import continues
from tickets.intake.rules.followups import cancel, reopen, tell_status
from tickets.intake.rules.late import answer_late
from tickets.intake.rules.locating import locate
from tickets.intake.rules.neighbours import agree
from tickets.intake.rules.state import State, Ticket, TicketStatus
from tickets.intake.rules.turn import Turn, union

RULES: dict[Act, Callable[[Turn], None]] = {
    Act.NONE: collect,
    Act.CALL: collect,
    Act.CORRECT: correct,
    Act.CANCEL: cancel,
    Act.CANCEL_ALL: cancel,
    Act.FIXED: cancel,
    Act.ASK_STATUS: tell_status,
    Act.STILL_BROKEN: reopen,
    Act.RESUME: reopen,
    Act.AGREE: agree,
    Act.SAME_AT_HOME: agree,
    Act.DISMISS: lambda turn: None,
}


def decide(state: State, reading: Reading) -> Decision:
    turn = Turn(state, reading)
    ids = set(reading.message_ids)
    if alarms := [ticket for ticket in state.tickets if not ids.isdisjoint(ticket.messages)]:
        _finish_alarms(turn, alarms)
        return turn.decision()
    if reading.unreadable:
        _pass_to_staff(turn)
    elif not answer_late(turn):
        RULES[reading.act](turn)
    return _unless_repeated(state, reading, turn.decision())


def decide_alarm(state: State, reading: Reading) -> Decision:
    """Save a message's emergencies on arrival, ahead of its sender's queue.

    The context and the photos are left to `decide`, which gets the same message in its turn.
    """
    messages = tuple(replace(message, photos=()) for message in reading.messages)
    faults = tuple(fault for fault in reading.faults if fault.emergency)
    held = state.context if state.context and not state.context.faults else None
    turn = Turn(replace(state, context=None), replace(reading, messages=messages, faults=faults))
    if held and reading.at - held.at < state.settings.lifetime:
        turn.context = replace(turn.context, place=held.place)
    if faults:
        collect(turn)
    turn.close_context()
    return _unless_repeated(state, reading, turn.decision())


def _finish_alarms(turn: Turn, alarms: list[Ticket]) -> None:
    """Give the tickets that a message raised on arrival what it could not bring then."""
    ticket, context = alarms[0], turn.context
    fault = ticket.fault
    if fault.place and fault.place.is_assumed and context.place and len(ticket.reports) == 1:
        fault = replace(fault, place=None)
    for new in turn.reading.faults:
        if new.emergency and len(alarms) == 1 and len(turn.reading.messages) > 1:
            fault = extended(fault, new)
    same = [old for old in context.faults if continues(fault, old)]
    rest = tuple(old for old in context.faults if old not in same)
    for old in same:
        fault = replace(extended(old, fault), certainty=fault.certainty, photos=())
    photos = tuple(photo for photo in context.photos if not any(photo in old.photos for old in rest))
    ticket = turn.signed(ticket, context.messages, union(photos, turn.take_photos()))
    turn.save(replace(ticket, fault=locate(turn, fault)))
    turn.say(Reply.SAFETY, *alarms, aloud=False)
    turn.context = replace(context, faults=rest, place=None, photos=union(*(old.photos for old in rest)))
    if not rest:
        turn.close_context()
    others = tuple(replace(new, separate=True) for new in turn.reading.faults if not new.emergency)
    if any(new.emergency for new in turn.reading.faults) and (others or rest):
        add_faults(turn, others)
        settle(turn)


def _pass_to_staff(turn: Turn) -> None:
    reading = turn.reading
    fault = Fault(Intent.REPAIR, reading.detail)
    ticket = Ticket(turn.new_key(), fault, (), reading.at, TicketStatus.INCOMPLETE, reader=reading.reader)
    turn.save(turn.signed(ticket, photos=turn.take_photos()))
    turn.held = True


def _unless_repeated(state: State, reading: Reading, decision: Decision) -> Decision:
    """A repeat changes nothing. It is a duplicate only if intake cares for it: chat may repeat itself."""
    earlier = [old for old in state.recent if old.id not in reading.message_ids]
    originals = [
        [old.id for old in earlier if new.repeats(old) and new.at - old.at <= state.settings.dedup]
        for new in reading.messages
    ]
    if not all(originals):
        return decision
    taken = {message for ticket in state.tickets for message in ticket.messages}
    if decision.outcome is Outcome.IGNORED and taken.isdisjoint(originals[-1]):
        return decision
    return Decision(Outcome.DUPLICATE, intent=decision.intent)
