"""Scoring a reader on labelled conversations and single messages, with no database."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count, permutations
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tickets.intake.evaluation.scores import LONGEST_LOCATION, BadCase, Score, first_error, occurs, text_of
from tickets.intake.place import Place
from tickets.intake.reading import Intent, Message
from tickets.intake.rules.state import Ticket
from tickets.intake.simulation import MemoryDesk

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
MOST_TICKETS = 8
LONGEST_GAP = timedelta(days=366).total_seconds()


class Line(BaseModel):
    sender: str = "a"
    name: str = ""
    text: str = ""
    photos: int = Field(0, ge=0, le=100)
    after: float = Field(1, ge=0, le=LONGEST_GAP)  # seconds since the line before


class Label(BaseModel):
    intent: Intent | list[Intent]
    location: list[str] = []
    not_location: list[str] = []
    about: list[str] = []
    not_about: list[str] = []
    category: str | None = None
    reporters: list[str]
    photos: int = 0
    emergency: bool = False
    optional: bool = False  # nobody has said whether it should exist


class Conversation(BaseModel):
    """Right when its live tickets match the labels one to one."""

    id: str = ""
    lang: str
    kind: str = ""
    note: str = ""
    default_building: Place | None = None
    patience: float = Field(0, ge=0, le=LONGEST_GAP)  # seconds in which a pasted group's answers count
    messages: list[Line] = Field(min_length=1)
    tickets: list[Label] = Field(max_length=MOST_TICKETS)


class Single(BaseModel):
    """One message, to be left alone ("chat"), raised ("emergency"), not raised ("lookalike") or noticed."""

    lang: str
    kind: str
    text: str


Case = Conversation | Single


@dataclass(frozen=True)
class Failure:
    case: Case
    tickets: list[Ticket]

    def __str__(self) -> str:
        case = self.case
        if isinstance(case, Single):
            lines = [f"{case.kind}: {case.text}"]
        else:
            lines = [case.id or case.kind, *(f"  {line.sender}: {line.text}" for line in case.messages)]
            lines += [f"  wanted {label.model_dump_json(exclude_defaults=True)}" for label in case.tickets]
        for ticket in self.tickets:
            fault = ticket.fault
            kind = "emergency" if fault.emergency else fault.intent
            place = fault.place.text if fault.place else ""
            senders = ", ".join(ticket.reporters)
            lines.append(f"  got {kind} at {place!r} from {senders}: {fault.description} ({fault.category})")
        return "\n".join(lines)


def read_cases(path: Path) -> Iterator[Case]:
    for number, line in enumerate(text_of(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
            kind = Conversation if isinstance(data, dict) and "messages" in data else Single
            yield kind.model_validate(data)
        except json.JSONDecodeError as error:
            raise BadCase(f"{path}, line {number}: not JSON ({error.msg})") from error
        except ValidationError as error:
            raise BadCase(f"{path}, line {number}: {first_error(error)}") from error


def score(cases: Iterable[Case], new_desk: Callable[[], MemoryDesk] = MemoryDesk) -> Score:
    result = Score()
    for case in cases:
        desk = new_desk()
        if isinstance(case, Conversation):
            building, patience = case.default_building, timedelta(seconds=case.patience)
            desk.settings = replace(desk.settings, default_building=building, patience=patience)
        play(desk, case.messages if isinstance(case, Conversation) else [Line(text=case.text)])
        tickets = [ticket for ticket in desk.tickets.values() if ticket.is_open]
        alarmed = any(ticket.fault.emergency for ticket in tickets)
        if isinstance(case, Conversation):
            right = _match(tickets, case)
            result.count(f"{'places' if case.kind == 'place' else 'conversations'}/{case.lang}", right)
            urgent = any(label.emergency for label in case.tickets)
            result.count("emergencies raised" if urgent else "no false alarm", alarmed == urgent)
        else:
            noticed = bool(tickets or desk.said)
            by_kind = {"chat": not noticed, "emergency": alarmed, "lookalike": not alarmed}
            right = by_kind.get(case.kind, noticed or bool(desk.flags))
            result.count(f"{case.kind}/{case.lang if case.lang in LONGEST_LOCATION else 'other'}", right)
            if case.kind == "chat":
                result.count("no false alarm", not alarmed)
        if not right:
            result.failures.append(Failure(case, tickets))
        result.fallbacks += desk.read_by["fallback"]
    return result


def play(desk: MemoryDesk, lines: Iterable[Line]) -> None:
    photo_numbers, at = count(), START
    for index, line in enumerate(lines):
        photos = tuple(f"photo{next(photo_numbers)}" for _ in range(line.photos))
        at += timedelta(seconds=line.after)
        desk.receive(Message(f"m{index}", line.sender, at, line.text, line.name, photos))


def _match(tickets: list[Ticket], case: Conversation) -> bool:
    required = sum(not label.optional for label in case.tickets)
    return any(
        all(_fits(ticket, label, case.lang) for ticket, label in zip(tickets, labels, strict=True))
        for labels in permutations(case.tickets, len(tickets))
        if sum(not label.optional for label in labels) == required
    )


def _fits(ticket: Ticket, label: Label, language: str) -> bool:
    fault = ticket.fault
    location = fault.place.text if fault.place else ""
    return (
        fault.intent in (label.intent if isinstance(label.intent, list) else [label.intent])
        and len(location) <= LONGEST_LOCATION.get(language, LONGEST_LOCATION["en"])
        and all(occurs(piece, location) for piece in label.location)
        and not any(occurs(piece, location) for piece in label.not_location)
        and all(occurs(piece, fault.description) for piece in label.about)
        and not any(occurs(piece, fault.description) for piece in label.not_about)
        and label.category in (None, fault.category)
        and set(ticket.reporters) == set(label.reporters)
        and len(ticket.photos) == label.photos
        and fault.emergency == label.emergency
    )
