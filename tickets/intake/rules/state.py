"""All that the rules know when they decide. Every value is immutable, and `to_json` can store it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter

from tickets.intake.place import Place, Source
from tickets.intake.reading import Fault, Intent, Message

RECENT_WINDOW = timedelta(hours=2)  # how far back a `State` holds the group's lines
IN_MIND = timedelta(days=1)  # and its flags, and other people's tickets for their homes

# The most that a `State` holds of each, so that no decision slows down as a conversation grows.
OWN_TICKETS = 20
LATEST_TICKETS = 40
SHARED_TICKETS = 100
NEIGHBOURS = 20
RECENT_MESSAGES = 20
LATEST_FLAGS = 20

Value = TypeVar("Value")


class TicketStatus(StrEnum):
    INCOMPLETE = "incomplete"
    DRAFT = "draft"
    APPROVED = "approved"
    DISPATCHED = "dispatched"
    RESOLVED = "resolved"
    REJECTED = "rejected"
    CANCELLED = "cancelled"
    MERGED = "merged"


OPEN = (TicketStatus.DRAFT, TicketStatus.APPROVED, TicketStatus.DISPATCHED)


@dataclass(frozen=True)
class Report:
    """One reporter's share of a ticket, which leaves with them if they withdraw."""

    sender: str
    at: datetime  # when they last added to it
    language: str = ""
    messages: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()
    asked: bool = False  # staff have written to them through the desk, and await the answer; never saved


@dataclass(frozen=True)
class Ticket:
    key: str  # unique for good; the rules make it from a message's id, before there is a number
    fault: Fault
    reports: tuple[Report, ...]
    opened_at: datetime
    status: TicketStatus = TicketStatus.DRAFT
    number: int | None = None
    reader: str = "builtin"
    # The lines of those who are no reporters: a partner with the flat, a neighbour who chased.
    # They are told nothing, and can neither cancel nor move it.
    witnesses: tuple[Report, ...] = ()
    held_until: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_approved(self) -> bool:
        return self.status in (TicketStatus.APPROVED, TicketStatus.DISPATCHED)

    @property
    def is_pending(self) -> bool:
        return self.is_open or self.status is TicketStatus.INCOMPLETE

    @property
    def reporters(self) -> tuple[str, ...]:
        return tuple(report.sender for report in self.reports)

    @property
    def photos(self) -> tuple[str, ...]:
        return tuple(photo for report in self.reports for photo in report.photos)

    @cached_property
    def messages(self) -> tuple[str, ...]:
        return tuple(message for report in (*self.reports, *self.witnesses) for message in report.messages)

    @cached_property
    def spoken_at(self) -> datetime:
        return max((report.at for report in (*self.reports, *self.witnesses)), default=self.opened_at)

    @property
    def place_for_group(self) -> str:
        """The place as a group may be told it: the desk accuses and exposes nobody."""
        place = self.fault.place
        if not place or self.fault.intent is Intent.COMPLAINT or place.source is Source.EARLIER_TICKET:
            return ""
        return place.text

    def has_witness(self, sender: str) -> bool:
        return any(report.sender == sender for report in self.witnesses)

    def report_of(self, sender: str) -> Report | None:
        return next((report for report in self.reports if report.sender == sender), None)


@dataclass(frozen=True)
class Context:
    """One sender's fragments that make no ticket yet."""

    sender: str
    at: datetime  # of the last fragment
    language: str = ""
    faults: tuple[Fault, ...] = ()  # each waits for its place
    place: Place | None = None
    messages: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()
    questions: int = 0  # how often the desk has asked
    called: bool = False  # they asked for a repair, and have not said of what
    reader: str = "builtin"  # that read the last fragment


class Reason(StrEnum):
    DANGER = "danger"
    REPORT = "report"
    FOLLOW_UP = "follow_up"
    UNREAD = "unread"
    DIRECT = "direct"


@dataclass(frozen=True)
class Flag:
    """A message that waits under "Needs a look". A message has at most one."""

    message: str
    sender: str
    at: datetime
    reason: Reason
    ticket: str = ""  # the key of the ticket that it is most likely about
    fault: Fault | None = None  # the ticket that it would make, if staff or a later message bear it out
    photos: tuple[str, ...] = ()
    chance: float = 0.0  # that it is a report


class Audience(StrEnum):
    """How much a conversation is told. A shadow one is played as live, and its replies are withheld."""

    LIVE = "live"
    QUIET = "quiet"
    DIRECT = "direct"  # one person, in a direct or a poster's chat


class Resolver(Protocol):
    def resolve(self, place: Place, near: Place | None = None) -> Place: ...


@dataclass(frozen=True)
class Settings:
    lifetime: timedelta = timedelta(minutes=30)
    dedup: timedelta = timedelta(seconds=60)
    patience: timedelta = timedelta()  # how late an answer or a correction may come, in a pasted group
    is_calls: bool = False  # each message is staff's note of a whole phone call
    language: str = "en"  # for a sender whose own is not known yet
    default_building: Place | None = None
    sole_places: Mapping[str, Place] = field(default_factory=dict)  # by spot: {"lift": the only lift}
    register: Resolver | None = None
    audience: Audience = Audience.LIVE
    has_agent: bool = False  # which answers what is said to the desk and is no report
    poster: Place | None = None  # where the scanned poster hangs: a default, and never part of a message

    def resolved(self, place: Place) -> Place:
        """The place as the site's register has it."""
        if self.register:
            return self.register.resolve(place, self.default_building)
        return replace(place, listing=None) if place.listing else place

    def placed(self, fault: Fault) -> Fault:
        return replace(fault, place=self.resolved(fault.place)) if fault.place else fault


@dataclass(frozen=True)
class State:
    """One conversation, as one sender's next message finds it."""

    context: Context | None = None
    # In any order: the sender's OWN_TICKETS of any status; the SHARED_TICKETS open outside homes; the
    # LATEST_TICKETS of any status spoken of within IN_MIND; and any that the message quotes or numbers.
    tickets: tuple[Ticket, ...] = ()
    # The other senders' latest contexts.
    neighbours: tuple[Context, ...] = ()
    # Residents' and staff's last RECENT_MESSAGES within RECENT_WINDOW, and the sender's own, oldest first.
    # Of what each quotes, the id and the sender are enough. The bot's posts may be among them.
    recent: tuple[Message, ...] = ()
    # The LATEST_FLAGS raised within IN_MIND that still wait, oldest first.
    flags: tuple[Flag, ...] = ()
    # The sender's flat, if known from beyond `tickets`.
    home: Place | None = None
    settings: Settings = Settings()


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: Context | Fault | Flag | Place | Report | Ticket) -> dict[str, Any]:
    kind: type = type(value)
    data: dict[str, Any] = _adapter(kind).dump_python(value, mode="json")
    return data


def from_json(kind: type[Value], data: Mapping[str, Any]) -> Value:
    value: Value = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    return value
