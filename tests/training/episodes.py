"""The labelled text in this repository. An episode is a day, a short conversation or a single line."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from tickets.intake.evaluation import START, read_days
from tickets.intake.reading import Message, Speaker

TESTS = Path(__file__).parent.parent
DAYS = TESTS / "tickets/days/tuning"
CONVERSATIONS = TESTS / "tickets/conversations"
LINES = Path(__file__).with_name("lines")
INTENTS = ("repair", "complaint", "request", "inquiry")
FOLDS = 4


@dataclass(frozen=True)
class Line:
    message: Message
    role: str = ""  # "idle", or one of `Roles`. Any label may be unknown.
    jobs: tuple[object, ...] = ()
    intent: str = ""
    emergency: bool | None = None


@dataclass(frozen=True)
class Episode:
    name: str
    lines: list[Line]
    preset: str = "estate"

    @property
    def is_a_day(self) -> bool:
        return len(self.lines) > 50

    @property
    def fold(self) -> int:
        return zlib.crc32(self.name.encode()) % FOLDS


def all_episodes() -> list[Episode]:
    episodes = list(days())
    for name in ("first", "zh", "en"):
        episodes += map(_conversation, _cases(name))
    for name in ("lines", "emergencies", "hazards"):
        episodes += (_single(case["text"], case["kind"]) for case in _cases(name))
    for path in sorted(LINES.glob("*.txt")):
        episodes += _written(path)
    return episodes


def days() -> Iterator[Episode]:
    for day in read_days(DAYS):
        lines = []
        for message, line in zip(day.as_messages(), day.messages, strict=True):
            grave = any(day.jobs[job].emergency for job in line.jobs)
            role = line.role or "idle" if message.speaker is Speaker.RESIDENT else ""
            emergency = None if not role or (grave and role != "report") else grave
            lines.append(Line(message, role, tuple(line.jobs), emergency=emergency))
        yield Episode(day.id, lines, day.preset)


def _cases(name: str) -> list[dict]:
    return [json.loads(line) for line in (CONVERSATIONS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def _conversation(case: dict) -> Episode:
    lines, at, labels = [], START, case["tickets"]
    grave = any(label.get("emergency") for label in labels)
    for index, line in enumerate(case["messages"]):
        at += timedelta(seconds=line.get("after", 1))
        photos = tuple(f"{index}.{number}" for number in range(line.get("photos", 0)))
        message = Message(str(index), line["sender"], at, line.get("text", ""), line.get("name", ""), photos)
        role = line.get("role", "").replace("repeat", "")
        intents = [label["intent"] for label in labels if role == "report" and _is_about(message.text, label)]
        intent = (
            intents[0]
            if intents and intents[0] in INTENTS and intents.count(intents[0]) == len(intents)
            else ""
        )
        emergency = None if grave and len(case["messages"]) > 1 else grave
        lines.append(Line(message, role, tuple(line.get("jobs", ())), intent, emergency))
    return Episode(case["id"], lines)


def _is_about(text: str, label: dict) -> bool:
    return any(re.search(piece, text, re.IGNORECASE) for piece in label.get("about", ()))


def _single(text: str, label: str) -> Episode:
    role = (
        "report"
        if label in (*INTENTS, "emergency")
        else {"chat": "idle", "lookalike": "", "unclear": ""}.get(label, label)
    )
    emergency = None if label == "unclear" else label == "emergency"
    line = Line(
        Message("0", "a", START, text), role, (1,) * (role == "report"), label * (label in INTENTS), emergency
    )
    return Episode(text, [line])


def _written(path: Path) -> Iterator[Episode]:
    """A line such as "[complaint]" labels those below it, with an intent, a role or "emergency"."""
    label = ""
    for line in path.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[([a-z]+)\]", line):
            label = heading[1]
        elif line.strip():
            yield _single(line, label)
