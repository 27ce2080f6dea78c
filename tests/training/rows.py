"""The labelled text in this repository, as one row a message."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).parent.parent
DAYS = TESTS / "tickets/days/tuning"
CONVERSATIONS = TESTS / "tickets/conversations"
LINES = Path(__file__).with_name("lines")
INTENTS = ("repair", "complaint", "request", "inquiry")
LAST_LINE = {"cancel": "withdraw", "status": "chase"}


@dataclass(frozen=True)
class Row:
    text: str
    role: str = ""  # "idle", or one of `Roles`. Any label may be unknown.
    intent: str = ""
    emergency: bool | None = None
    preset: str = "estate"
    day: str = ""
    jobs: tuple[str, ...] = ()  # those that its day requires


def all_rows() -> list[Row]:
    rows = [row for path in sorted(DAYS.glob("*.json")) for row in day_rows(path)]
    for name in ("first", "zh", "en"):
        rows += [row for case in _cases(name) for row in _conversation_rows(case)]
    for name in ("lines", "emergencies"):
        rows += map(_single_row, _cases(name))
    rows += [row for path in sorted(LINES.glob("*.txt")) for row in _written_rows(path)]
    return [row for row in rows if row.text.strip()]


def day_rows(path: Path) -> Iterator[Row]:
    day = json.loads(path.read_text("utf-8"))
    for message in day["messages"]:
        if message["name"] in day["staff"]:
            continue
        role, jobs = message.get("role", "idle"), message.get("jobs", ())
        grave = any(day["jobs"][job]["emergency"] for job in jobs)
        yield Row(
            message["text"],
            role,
            emergency=None if grave and role != "report" else grave,
            preset=day["preset"],
            day=day["id"],
            jobs=tuple(job for job in jobs if not day["jobs"][job]["optional"]),
        )


def _cases(name: str) -> list[dict]:
    return [json.loads(line) for line in (CONVERSATIONS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def _conversation_rows(case: dict) -> Iterator[Row]:
    """Conversations label tickets, not lines, so only the lines whose part is plain become rows."""
    kind, tickets, messages = case["kind"], case["tickets"], case["messages"]
    unreported = list(tickets)
    for message in messages:
        text, sender = message.get("text", ""), message["sender"]
        own = [ticket for ticket in tickets if sender in ticket["reporters"]]
        if told := [ticket for ticket in own if ticket in unreported and _is_about(text, ticket)]:
            unreported = [ticket for ticket in unreported if ticket not in told]
            intent = told[0]["intent"] if told[0]["intent"] in INTENTS and len(told) == 1 else ""
            grave = any(ticket.get("emergency") for ticket in told)
            yield Row(text, "report", intent, None if grave and len(messages) > 1 else grave)
        elif kind == "noise" or (kind == "interleaved" and not own):
            yield Row(text, "idle", emergency=False)
        elif kind in LAST_LINE and message is messages[-1] and sender == messages[0]["sender"]:
            yield Row(text, LAST_LINE[kind], emergency=False)
        elif own and kind == "neighbours" and sender != messages[0]["sender"]:
            yield Row(text, "agree", emergency=False)
        elif own and kind in ("amend", "correction", "fragments"):
            yield Row(text, "detail")


def _is_about(text: str, ticket: dict) -> bool:
    return any(re.search(piece, text, re.IGNORECASE) for piece in ticket.get("about", ()))


def _single_row(case: dict) -> Row:
    kind = case["kind"]
    role = {"chat": "idle", "report": "report", "emergency": "report"}.get(kind, "")
    return Row(case["text"], role, emergency=None if kind == "unclear" else kind == "emergency")


def _written_rows(path: Path) -> Iterator[Row]:
    """A line such as "[complaint]" labels those below it, with an intent, a role or "emergency"."""
    label = ""
    for line in path.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[([a-z]+)\]", line):
            label = heading[1]
        elif line and not line.startswith("#"):
            role = "report" if label in (*INTENTS, "emergency") else label
            yield Row(line, role, label if label in INTENTS else "", label == "emergency")
