"""What a sender says about an earlier report: cancel it, how is it going, it is still broken."""

from dataclasses import replace

from tickets.intake.place import COMMON, Role
from tickets.intake.reading import Act, Fault, Reading
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.collecting import add_faults, ask, collect, settle
from tickets.intake.rules.faults import described, is_about
from tickets.intake.rules.filing import detach
from tickets.intake.rules.places import disagree, is_enough
from tickets.intake.rules.state import Ticket, TicketStatus
from tickets.intake.rules.turn import Turn

MOST_IN_A_STATUS = 5


def _named(tickets: list[Ticket], reading: Reading) -> list[Ticket]:
    """The tickets that a message names, by number, by thing or by place."""
    if reading.ticket_number is not None:
        return [ticket for ticket in tickets if ticket.number == reading.ticket_number]
    exactly = [ticket for ticket in tickets if not set(ticket.fault.things).isdisjoint(reading.things)]
    named = exactly or [ticket for ticket in tickets if is_about(ticket.fault, reading.things)]
    if place := reading.place:
        roles = (Role.ROOM, Role.INNER, *COMMON)
        there = [
            ticket
            for ticket in named or tickets
            if (own := ticket.fault.place)
            and not disagree(own, place)
            and own.values(*roles) & place.values(*roles)
        ]
        if named or not reading.things:
            return there or [ticket for ticket in named if not is_enough(place)]
    return named


def cancel(turn: Turn) -> None:
    reading = turn.reading
    tickets = [ticket for ticket in turn.own() if ticket.is_open]
    named = _named(tickets, reading)
    waiting = [fault for fault in turn.context.faults if is_about(fault, reading.things)]
    if named or waiting:
        _withdraw(turn, named)
        if waiting:
            _drop(turn, tuple(fault for fault in turn.context.faults if fault not in waiting))
    elif reading.ticket_number is None and not (reading.act is Act.FIXED and reading.things):
        _cancel_unnamed(turn, tickets)
    if reading.faults:
        collect(turn)


def _cancel_unnamed(turn: Turn, tickets: list[Ticket]) -> None:
    fresh = turn.amendable()
    waiting = turn.waiting() or turn.context.called
    _drop(turn, ())
    if turn.reading.act is Act.CANCEL_ALL:
        _withdraw(turn, fresh or tickets)
    elif waiting:
        return
    elif fresh:
        last = turn.report_on(fresh[0]).at
        _withdraw(turn, [ticket for ticket in fresh if turn.report_on(ticket).at == last])
    elif turn.reading.addressed and len(tickets) > 1:
        turn.say(Reply.ASK_WHICH, *tickets[:MOST_IN_A_STATUS])
    elif turn.reading.addressed:
        _withdraw(turn, tickets)


def _drop(turn: Turn, remaining: tuple[Fault, ...]) -> None:
    if turn.waiting() or turn.context.called:
        turn.say(Reply.CANCELLED)
    turn.context = replace(turn.context, faults=remaining)
    if not remaining:
        turn.close_context()


def _withdraw(turn: Turn, tickets: list[Ticket]) -> None:
    for ticket in tickets:
        if len(ticket.reports) > 1:
            detach(turn, ticket, Reply.DETACHED)
        else:
            turn.save(replace(turn.signed(ticket), status=TicketStatus.CANCELLED), Reply.CANCELLED)


def tell_status(turn: Turn) -> None:
    reading = turn.reading
    own = turn.own()
    shared = [ticket for ticket in turn.tickets.values() if ticket.is_open and _is_public(ticket)]
    tickets = _named(own, reading) or _named(shared, reading)
    if not tickets and turn.waiting():
        ask(turn, Reply.ASK_PLACE)
        return
    if not tickets and reading.ticket_number is None:
        tickets = [ticket for ticket in own if ticket.is_open] or (own[:1] if reading.addressed else [])
    if reading.photos and tickets and tickets[0] in turn.amendable():
        turn.save(turn.signed(tickets[0], photos=turn.take_photos()))
    if tickets or reading.addressed:
        turn.say(Reply.STATUS, *tickets[:MOST_IN_A_STATUS])


def _is_public(ticket: Ticket) -> bool:
    """Whether anyone in the group may be told how it stands."""
    return bool(ticket.place_for_group and ticket.fault.place and not ticket.fault.place.is_home)


def reopen(turn: Turn) -> None:
    reading = turn.reading
    own = [ticket for ticket in turn.own() if ticket.is_open or ticket.status is TicketStatus.RESOLVED]
    names = reading.things or reading.ticket_number is not None
    tickets = _named(own, reading) if names else own
    if not tickets or turn.waiting():
        collect(turn)
        return
    ticket = tickets[0]
    words = reading.faults[0].description if reading.faults else reading.detail
    ticket = replace(turn.signed(ticket, photos=turn.take_photos()), fault=described(ticket.fault, words))
    if ticket.is_open:
        turn.save(ticket, Reply.UPDATED)
    else:
        turn.save(replace(ticket, status=TicketStatus.DRAFT), Reply.REOPENED)
    if others := reading.faults[1:]:
        add_faults(turn, others)
        settle(turn)
