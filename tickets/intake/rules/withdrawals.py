"""Undoing needs certainty: a report is cancelled only by words that are plainly about it."""

from dataclasses import replace

from tickets.intake.reading import Act, Fault, Reading
from tickets.intake.rules import contexts
from tickets.intake.rules.actions import News, Reply
from tickets.intake.rules.faults import described, is_about
from tickets.intake.rules.filing import detach
from tickets.intake.rules.followups import MOST_IN_A_STATUS, named_by
from tickets.intake.rules.state import Flag, Reason, Ticket, TicketStatus
from tickets.intake.rules.turn import Turn

TERSE = {"zh": 12, "en": 32}  # characters
LEAST_CHANCE = 0.12


def withdraw(turn: Turn) -> None:
    reading = turn.reading
    tickets = [ticket for ticket in turn.own() if ticket.is_pending]
    named = named_by(reading, tickets)
    waiting = [fault for fault in turn.context.faults if is_about(fault, reading.things)]
    matter = turn.link.sure_of
    if turn.link.with_neighbour:
        _propose(turn, named if reading.act is Act.FIXED else [])
    elif matter and isinstance(matter.source, Flag) and reading.sender in matter.reporters:
        turn.settle(matter.source)
    elif named or waiting:
        _end(turn, named)
        if waiting:
            _drop(turn, tuple(fault for fault in turn.context.faults if fault not in waiting))
    elif reading.ticket_number is None and not (reading.act is Act.FIXED and reading.things and not matter):
        _withdraw_unnamed(turn, tickets)
    contexts.report(turn, reading.faults)


def _withdraw_unnamed(turn: Turn, tickets: list[Ticket]) -> None:
    reading, fresh, matter = turn.reading, turn.amendable(), turn.link.sure_of
    own = matter.ticket if matter and reading.sender in matter.reporters else None
    is_for_us = reading.addressed or reading.to_desk
    is_plain = is_for_us or turn.follows_own_line() or not turn.answers_a_neighbour()
    if not is_plain or (matter and reading.sender not in matter.reporters and not reading.addressed):
        turn.doubt(Reason.FOLLOW_UP, own or next(iter(fresh), None))
    elif reading.act is Act.CANCEL_ALL:
        _drop(turn, ())
        _end(turn, fresh or tickets)
    elif turn.waiting() or turn.context.called:
        _drop(turn, ())
    elif fresh:
        last = turn.report_on(own if own in fresh else fresh[0]).at
        _end(turn, [ticket for ticket in fresh if turn.report_on(ticket).at == last])
    elif is_for_us and reading.act is Act.CANCEL and len(tickets) > 1:
        turn.say(Reply.ASK_WHICH, *tickets[:MOST_IN_A_STATUS])
    elif is_for_us:
        _end(turn, tickets if len(tickets) == 1 else [])
    elif reading.act is Act.FIXED:
        _propose(turn, [own] if own else [each for each in tickets if len(tickets) == 1 and each.is_approved])
    else:
        turn.doubt(Reason.FOLLOW_UP, own)


def _drop(turn: Turn, remaining: tuple[Fault, ...]) -> None:
    if turn.waiting() or turn.context.called:
        turn.say(Reply.CANCELLED)
    turn.context = replace(turn.context, faults=remaining)
    if not remaining:
        turn.close_context()


def _end(turn: Turn, tickets: list[Ticket]) -> None:
    """Only staff close an emergency. What is fixed after some time was probably fixed by the crew."""
    reading, fresh = turn.reading, turn.amendable()
    is_theirs = (
        reading.act is not Act.FIXED or reading.to_desk or turn.link.sure_of or turn.follows_own_line()
    )
    is_meant = is_theirs and _is_plainly_worded(reading)
    for ticket in tickets:
        if ticket.fault.emergency:
            kept = replace(turn.signed(ticket), fault=described(ticket.fault, reading.detail))
            turn.save(kept, Reply.UPDATED)
        elif not is_meant or (reading.act is Act.FIXED and (ticket.is_approved or ticket not in fresh)):
            _propose(turn, [ticket])
        elif len(ticket.reports) > 1:
            detach(turn, ticket, Reply.DETACHED)
        else:
            turn.save(replace(turn.signed(ticket), status=TicketStatus.CANCELLED), Reply.CANCELLED)


def _is_plainly_worded(reading: Reading) -> bool:
    """A phrase such as "came back" inside a longer message may mean something else."""
    is_terse = len(reading.text) <= TERSE.get(reading.language, TERSE["en"])
    is_likely = reading.roles is None or reading.roles.withdraw >= LEAST_CHANCE
    return is_terse or is_likely or reading.ticket_number is not None


def _propose(turn: Turn, tickets: list[Ticket]) -> None:
    for ticket in tickets:
        turn.save(turn.signed(ticket), Reply.UPDATED)
        if not ticket.fault.emergency:
            turn.mark(ticket, News.FIXED)
