"""What a message is about. `tickets.intake.linking` works it out, and the rules say what follows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from tickets.intake.reading import Fault
from tickets.intake.rules.state import Context, Flag, State, Ticket, TicketStatus

SURE = 0.5  # the chance from which a message starts a matter
SURE_OF_KNOWN = 0.33  # the chance from which it joins one
NOT_IDLE = 0.6  # from here on it does one or the other, whichever is likelier
# A ticket too many is announced and has to be merged, while a line too many on a ticket costs a glance.
KNOWN_WEIGHT = 2.2


@dataclass(frozen=True, eq=False)
class Matter:
    """Something that the group has spoken of: a ticket, an unfinished report, or a flagged message."""

    source: Ticket | Context | Flag
    faults: tuple[Fault, ...]
    messages: tuple[str, ...]
    reporters: tuple[str, ...]
    spoken_at: datetime

    @classmethod
    def of(cls, source: Ticket | Context | Flag) -> Matter:
        match source:
            case Ticket():
                return cls(source, (source.fault,), source.messages, source.reporters, source.spoken_at)
            case Context():
                return cls(source, source.faults, source.messages, (source.sender,), source.at)
        faults = (source.fault,) if source.fault else ()
        return cls(source, faults, (source.message,), (source.sender,), source.at)

    @property
    def is_pending(self) -> bool:
        """A flagged message is not: nobody knows yet whether it is a matter at all."""
        return self.ticket.is_pending if self.ticket else isinstance(self.source, Context)

    @property
    def ticket(self) -> Ticket | None:
        return self.source if isinstance(self.source, Ticket) else None


def matters_in(state: State) -> Iterator[Matter]:
    tickets = (each for each in state.tickets if each.status is not TicketStatus.MERGED)
    contexts = (each for each in (state.context, *state.neighbours) if each and (each.faults or each.called))
    flags = (each for each in state.flags if each.fault)
    sources: list[Ticket | Context | Flag] = [*tickets, *contexts, *flags]
    return map(Matter.of, sources)


@dataclass(frozen=True)
class Link:
    """The chances that a message is about a known matter, or a new one. The rest is that it is idle talk."""

    matter: Matter | None = None  # the likeliest of the known ones
    known: float = 0.0
    others: float = 0.0  # of all the other known ones together
    new: float = 0.0
    answers_staff: bool = False
    with_neighbour: bool = False  # it is said to another resident

    @property
    def sure_of(self) -> Matter | None:
        if self.known * KNOWN_WEIGHT < self.new:
            return None
        is_ahead = self.known >= self.others and self.known + self.new >= NOT_IDLE
        return self.matter if self.known >= SURE_OF_KNOWN or is_ahead else None

    @property
    def is_new(self) -> bool:
        is_ahead = self.new > self.others and self.known + self.new >= NOT_IDLE
        return not self.sure_of and (self.new >= SURE or is_ahead)
