"""The entry to the rules: which of them a reading goes to."""

from dataclasses import replace

from tickets.intake.reading import Act, Reading, Speaker
from tickets.intake.rules import contexts, doubts, followups, withdrawals
from tickets.intake.rules.actions import Decision, Outcome
from tickets.intake.rules.emergencies import finish_alarms, raise_alarm
from tickets.intake.rules.known_matters import follow
from tickets.intake.rules.late_answers import answer_late
from tickets.intake.rules.links import Link
from tickets.intake.rules.second_jobs import unless_a_second_job
from tickets.intake.rules.staff import hear_staff
from tickets.intake.rules.state import Reason, State
from tickets.intake.rules.turn import Turn

WITHDRAWALS = (Act.CANCEL, Act.CANCEL_ALL, Act.FIXED)
FOLLOW_UPS = {
    Act.ASK_STATUS: followups.tell_status,
    Act.STILL_BROKEN: followups.reopen,
    Act.RESUME: followups.resume,
}


def decide(state: State, reading: Reading, link: Link | None = None) -> Decision:
    """Without a link, it takes the built-in linker's."""
    from tickets.intake.linking import Linker  # which is built on this package's values

    turn = Turn(state, reading, unless_a_second_job(state, reading, link or Linker().link(state, reading)))
    if reading.messages[0].speaker is not Speaker.RESIDENT:
        hear_staff(turn)
        return turn.decision()
    ids = set(reading.message_ids)
    if alarms := [ticket for ticket in state.tickets if not ids.isdisjoint(ticket.messages)]:
        finish_alarms(turn, alarms)
        return turn.decision()
    _act(turn)
    doubts.tell_staff(turn)
    return _unless_repeated(state, reading, turn.decision())


def _act(turn: Turn) -> None:
    reading, link = turn.reading, turn.link
    if reading.is_emergency:
        raise_alarm(turn)
        contexts.report(turn, tuple(fault for fault in reading.faults if not fault.emergency))
    elif reading.unreadable or reading.unsure or doubts.only_wants_a_person(turn) or answer_late(turn):
        return
    elif reading.act in WITHDRAWALS and reading.is_forwarded:  # another's "never mind" undoes nothing
        turn.doubted = Reason.FOLLOW_UP
    elif reading.act in WITHDRAWALS and not link.answers_staff:
        withdrawals.withdraw(turn)
    elif link.sure_of:
        follow(turn, link.sure_of)
    elif reading.act in FOLLOW_UPS and not link.with_neighbour and FOLLOW_UPS[reading.act](turn):
        return
    elif reading.act is Act.ASK_STATUS and not reading.firm_faults:
        may_follow_up = link.known + link.others + link.new >= doubts.MAY_FOLLOW_UP
        turn.doubted = Reason.FOLLOW_UP if may_follow_up else None
    elif reading.faults and (link.is_new or doubts.is_meant_for_the_desk(turn)):
        contexts.report(turn, reading.faults)
    elif reading.act is not Act.DISMISS:
        contexts.hold(turn)


def decide_alarm(state: State, reading: Reading, link: Link) -> Decision:
    """Save a message's emergencies on arrival, ahead of its sender's queue.

    The context and the photos are left to `decide`, which gets the same message in its turn.
    """
    messages = tuple(replace(message, photos=()) for message in reading.messages)
    link = unless_a_second_job(state, reading, link)
    held = state.context if state.context and not state.context.faults else None
    turn = Turn(replace(state, context=None), replace(reading, messages=messages), link)
    if held and reading.at - held.at < state.settings.lifetime:
        turn.context = replace(turn.context, place=held.place)
    raise_alarm(turn)
    turn.close_context()
    return _unless_repeated(state, reading, turn.decision())


def _unless_repeated(state: State, reading: Reading, decision: Decision) -> Decision:
    """A repeat changes nothing. It is a duplicate only if intake cares for it: chat may repeat itself."""
    earlier = [old for old in state.recent if old.id not in reading.message_ids]
    originals = [
        [old.id for old in earlier if new.repeats(old) and new.at - old.at <= state.settings.dedup]
        for new in reading.messages
    ]
    if reading.unopened or not all(originals):
        return decision
    taken = {message for ticket in state.tickets for message in ticket.messages}
    taken.update(state.context.messages if state.context else ())
    if decision.outcome is Outcome.IGNORED and taken.isdisjoint(originals[-1]):
        return Decision(Outcome.IGNORED)
    return Decision(Outcome.DUPLICATE, intent=decision.intent)
