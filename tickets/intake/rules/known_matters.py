"""A message about a matter that is known: the sender's own, or a neighbour's."""

from dataclasses import replace

from tickets.intake.place import Relation
from tickets.intake.reading import Act, Certainty
from tickets.intake.rules import contexts, followups, neighbours
from tickets.intake.rules.actions import Close, News, Reply
from tickets.intake.rules.corrections import correct
from tickets.intake.rules.expiry import as_tickets
from tickets.intake.rules.faults import accepts, are_linked, described, is_about, joined, moved
from tickets.intake.rules.filing import amend
from tickets.intake.rules.links import Matter
from tickets.intake.rules.places import Fit, fit, is_complete, is_located
from tickets.intake.rules.state import Context, Flag, Ticket, TicketStatus
from tickets.intake.rules.turn import Turn, union

PLAINLY = 0.7
SHORT = {"zh": 24, "en": 50}  # characters


def follow(turn: Turn, matter: Matter) -> None:
    """Of several faults in one message, one is this matter's and the others are new."""
    reading = turn.reading
    faults = sorted(reading.faults, key=lambda new: not any(are_linked(new, old) for old in matter.faults))
    turn.reading = replace(reading, faults=tuple(faults[:1]))
    if matter.ticket or reading.sender not in matter.reporters:
        _follow_ticket(turn, as_ticket(turn, matter))
    elif expired := [each for each in turn.saved() if each.messages[:1] == matter.messages[:1]]:
        _follow_ticket(turn, expired[0])
    else:
        _follow_own_words(turn, matter)
    turn.reading = reading
    contexts.report(
        turn, tuple(each for each in faults[1:] if each.separate or each.certainty is Certainty.SURE)
    )


def as_ticket(turn: Turn, matter: Matter) -> Ticket:
    """A neighbour's unfinished or flagged report becomes one as soon as somebody else takes it up."""
    if isinstance(source := matter.source, Ticket):
        return turn.tickets[source.key]
    if isinstance(source, Context):
        turn.add(Close(source.sender))
    else:
        turn.settle(source)
    tickets = as_tickets(source if isinstance(source, Context) else _as_context(source))
    for ticket in tickets:
        if ticket.fault.description and is_complete(ticket.fault):
            turn.save(replace(ticket, status=TicketStatus.DRAFT), Reply.SAVED)
        else:
            turn.save(ticket)
    named = [each for each in tickets if is_about(each.fault, turn.reading.things)]
    return turn.tickets[(named or tickets)[-1].key]


def _as_context(flag: Flag) -> Context:
    assert flag.fault is not None
    fault = replace(flag.fault.at_least_likely(), photos=flag.photos)
    return Context(flag.sender, flag.at, faults=(fault,), messages=(flag.message,), photos=flag.photos)


def _follow_own_words(turn: Turn, matter: Matter) -> None:
    if isinstance(flag := matter.source, Flag):
        own, flagged = turn.context, _as_context(flag)
        turn.settle(flag)
        turn.context = replace(
            own,
            faults=(*own.faults, *flagged.faults),
            messages=union(own.messages, flagged.messages),
            photos=union(own.photos, flagged.photos),
        )
    if turn.reading.act is Act.CORRECT and turn.waiting():
        correct(turn, None)
    else:
        contexts.add_to_context(turn)


def _follow_ticket(turn: Turn, ticket: Ticket) -> None:
    reading, link = turn.reading, turn.link
    is_own = ticket.report_of(reading.sender) is not None
    if link.answers_staff and is_own:
        _answer_staff(turn, ticket)
    elif not ticket.is_pending:
        followups.after_closing(turn, ticket)
    elif reading.act is Act.CORRECT and is_own and not link.with_neighbour:
        correct(turn, ticket)
    elif followups.is_chaser(reading) and (is_own or not neighbours.has_it_too(reading)):
        followups.chase(turn, ticket)
    elif is_own:
        _add_to_own(turn, ticket)
    else:
        neighbours.take_up(turn, ticket)


def _answer_staff(turn: Turn, ticket: Ticket) -> None:
    """It cancels, moves and opens nothing. Only a place that was missing is taken from it."""
    fault, place = ticket.fault, turn.reading.named_place
    if ticket.is_pending and place and not is_located(fault) and accepts(fault, place):
        amend(turn, ticket, moved(fault, place))
    else:
        turn.save(turn.signed(ticket, photos=turn.take_photos()))
    turn.mark(ticket, News.ANSWERED)


def _add_to_own(turn: Turn, ticket: Ticket) -> None:
    reading, fault = turn.reading, ticket.fault
    if not (reading.faults or reading.detail or reading.place or reading.photos):
        return
    fault = joined(fault, reading.faults[0]) if reading.faults else described(fault, reading.detail)
    place = reading.named_place
    if not (place and accepts(ticket.fault, place) and _may_move(turn, ticket)):
        amend(turn, ticket, fault)
        return
    for each in contexts.at_same_place(ticket, [] if reading.things else turn.amendable()):
        amend(turn, each, moved(fault if each is ticket else each.fault, place))


def _may_move(turn: Turn, ticket: Ticket) -> bool:
    """A place may always be completed. It is replaced only by words that come straight after, about it."""
    reading, old = turn.reading, ticket.fault
    place = reading.named_place
    if not (old.place and place and is_located(old)) or old.place.doubt:
        return True
    if fit(old.place, place) is not Fit.CONFLICT:
        return not turn.link.with_neighbour and (ticket in turn.amendable() or not old.place.is_home)
    if turn.link.with_neighbour or (place.relation is Relation.OWN and not old.place.is_home):
        return False
    if old.place.is_assumed and place.is_home and not place.bare:
        return True
    is_another = any(each.things and each.things != old.things for each in reading.firm_faults)
    is_plain = turn.link.known >= PLAINLY and ticket in turn.amendable() and not (is_another or old.emergency)
    is_short = len(reading.text) <= SHORT.get(reading.language, SHORT["en"])
    return is_plain and (
        is_short or not reading.detail or any(each.things == old.things for each in reading.firm_faults)
    )
