"""Chasing a report: how is it going, nobody came, it is still broken."""

from dataclasses import replace

from tickets.intake.place import COMMON, Role
from tickets.intake.reading import Act, Certainty, Reading
from tickets.intake.rules import contexts
from tickets.intake.rules.actions import News, Reply
from tickets.intake.rules.faults import accepts, described, is_about, moved
from tickets.intake.rules.filing import amend
from tickets.intake.rules.places import disagree, is_enough, is_located
from tickets.intake.rules.state import Reason, Ticket, TicketStatus
from tickets.intake.rules.turn import Turn

MOST_IN_A_STATUS = 5


def named_by(reading: Reading, tickets: list[Ticket]) -> list[Ticket]:
    """The tickets that a message names, by number, by thing or by place."""
    if reading.ticket_number is not None:
        return [ticket for ticket in tickets if ticket.number == reading.ticket_number]
    exactly = [ticket for ticket in tickets if not set(ticket.fault.things).isdisjoint(reading.things)]
    named = exactly or [ticket for ticket in tickets if is_about(ticket.fault, reading.things)]
    if place := reading.named_place:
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


def is_chaser(reading: Reading) -> bool:
    if reading.act in (Act.ASK_STATUS, Act.STILL_BROKEN):
        return True
    roles = reading.roles
    return roles is not None and roles.chase > max(roles.report, roles.detail, roles.agree, 0.2)


def chase(turn: Turn, ticket: Ticket) -> None:
    reading, fault = turn.reading, ticket.fault
    is_own = ticket.report_of(reading.sender)
    if not is_own:
        turn.save(turn.witnessed(ticket), Reply.UPDATED)
    elif reading.act is not Act.ASK_STATUS:
        place = reading.named_place
        is_missing = place and not is_located(fault) and accepts(fault, place)
        amend(turn, ticket, described(moved(fault, place) if place and is_missing else fault, reading.detail))
    else:
        turn.save(turn.signed(ticket, photos=turn.take_photos()))
    turn.mark(ticket, News.CHASED)
    if reading.act is Act.ASK_STATUS and (is_own or _is_public(ticket)):
        is_vague = not (reading.things or reading.ticket_number or reading.messages[0].quoted)
        others = [each for each in turn.own() if each.is_pending] if is_own and is_vague else []
        turn.say(Reply.STATUS, *[ticket, *others][:MOST_IN_A_STATUS])


def _is_public(ticket: Ticket) -> bool:
    """Whether anyone in the group may be told how it stands."""
    return bool(ticket.place_for_group) and not ticket.fault.is_in_a_home


def after_closing(turn: Turn, ticket: Ticket) -> None:
    """Only its own reporter reopens a ticket, and only by saying that it is not right."""
    reading = turn.reading
    is_own = ticket.report_of(reading.sender)
    is_plain = any(each.certainty is Certainty.SURE for each in reading.faults)
    is_back = reading.act in (Act.STILL_BROKEN, Act.RESUME) or (is_plain and turn.quotes(ticket))
    is_reopenable = ticket.status is TicketStatus.RESOLVED or (
        ticket.status is TicketStatus.CANCELLED and turn.is_fresh(ticket)
    )
    if is_own and is_back and is_reopenable and not turn.link.with_neighbour:
        ticket = replace(turn.signed(ticket, photos=turn.take_photos()), status=TicketStatus.DRAFT)
        turn.save(replace(ticket, fault=described(ticket.fault, reading.detail)), Reply.REOPENED)
    elif reading.act is Act.ASK_STATUS and (is_own or _is_public(ticket)):
        turn.say(Reply.STATUS, ticket)
    elif is_plain and reading.intent is reading.faults[0].intent:
        contexts.report(turn, reading.faults)
    elif "small_talk" not in reading.cues:
        turn.doubt(Reason.FOLLOW_UP, ticket)


def tell_status(turn: Turn) -> bool:
    """Like the two below, it is for a message that linking is not sure of. False if it is about nothing."""
    reading, own = turn.reading, turn.own()
    tickets = named_by(reading, own)
    if not tickets and turn.waiting():
        contexts.ask(turn, Reply.ASK_PLACE)
        return True
    is_addressed = reading.addressed and not reading.firm_faults
    is_for_us = reading.to_desk or reading.ticket_number is not None or is_addressed
    if not tickets and reading.ticket_number is None and (is_for_us or not reading.things):
        tickets = [ticket for ticket in own if ticket.is_pending] or (own[:1] if is_for_us else [])
    if len(tickets) == 1 and tickets[0].is_pending:
        chase(turn, tickets[0])
    elif tickets or (is_for_us and (reading.to_desk or not turn.link.matter)):
        turn.say(Reply.STATUS, *tickets[:MOST_IN_A_STATUS])
    else:
        return False
    return True


def reopen(turn: Turn) -> bool:
    reading = turn.reading
    own = [ticket for ticket in turn.own() if ticket.is_pending or ticket.status is TicketStatus.RESOLVED]
    tickets = named_by(reading, own) if reading.things or reading.ticket_number is not None else own
    if not tickets or (turn.link.is_new and tickets[0].is_pending):
        return False
    if len(tickets) > 1 and not reading.things:
        turn.doubt(Reason.FOLLOW_UP, tickets[0])
    elif tickets[0].is_pending:
        chase(turn, tickets[0])
    else:
        after_closing(turn, tickets[0])
    return True


def resume(turn: Turn) -> bool:
    cancelled = [each for each in turn.own() if each.status is TicketStatus.CANCELLED and turn.is_fresh(each)]
    if not (tickets := named_by(turn.reading, cancelled) or cancelled):
        return reopen(turn)
    after_closing(turn, tickets[0])
    return True
