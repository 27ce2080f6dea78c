"""Scoring whole labelled days of group chat. docs/operators/accuracy.md has the measures."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from tickets.intake.addressees import addressees_in
from tickets.intake.evaluation.scores import LONGEST_LOCATION, BadCase, Score, first_error, occurs, text_of
from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.reading import Intent, Message, Speaker
from tickets.intake.rules.state import Ticket, TicketStatus
from tickets.intake.simulation import MemoryDesk

DATE = date(2026, 3, 17)
SECONDS_APART = 8  # of the lines of one minute

Item = list[Ticket]  # what a dispatcher handles as one: a ticket, or an incident's tickets


class Job(BaseModel):
    what: str = ""
    location: list[str] = []
    not_location: list[str] = []
    emergency: bool = False
    optional: bool = False


class DayLine(BaseModel):
    at: time
    name: str
    text: str = ""
    photos: int = Field(0, ge=0, le=100)
    quotes: int | None = Field(None, ge=0)
    jobs: list[str] = []
    role: Literal["report", "detail", "agree", "chase", "withdraw"] | None = None


class Day(BaseModel):
    id: str
    lang: Literal["zh", "en"]
    preset: Literal["estate", "campus", "office"] = "estate"
    staff: list[str] = []
    jobs: dict[str, Job]
    messages: list[DayLine] = Field(min_length=1)

    @model_validator(mode="after")
    def _refers_to_what_exists(self) -> Self:
        for index, line in enumerate(self.messages):
            if unknown := set(line.jobs) - self.jobs.keys():
                raise ValueError(f"message {index} names the job {min(unknown)}, which is not listed")
            if line.quotes is not None and line.quotes >= index:
                raise ValueError(f"message {index} quotes one that does not come before it")
        return self

    def as_messages(self) -> list[Message]:
        """Without their labels. A message's id is its index."""
        names = {line.name for line in self.messages}
        in_minute: Counter[time] = Counter()
        messages: list[Message] = []
        for index, line in enumerate(self.messages):
            second = min(59, SECONDS_APART * in_minute[line.at])
            in_minute[line.at] += 1
            message = Message(
                str(index),
                line.name,
                datetime.combine(DATE, line.at.replace(second=second), UTC),
                line.text,
                line.name,
                tuple(f"{index}.{number}" for number in range(line.photos)),
                addressees=addressees_in(line.text, names),
                speaker=Speaker.STAFF if line.name in self.staff else Speaker.RESIDENT,
                quoted=None if line.quotes is None else replace(messages[line.quotes], quoted=None),
            )
            messages.append(message)
        return messages


@dataclass(frozen=True)
class WrongJob:
    day: Day
    key: str | None  # none for a ticket that belongs to no job
    tickets: list[Ticket]

    def __str__(self) -> str:
        job = self.day.jobs.get(self.key or "")
        wanted = f"{self.key} {job.what} {job.location}{' !' * job.emergency}" if job else "no job"
        lines = [f"{self.day.id} {wanted}"]
        lines += [
            f"  {index} {line.at:%H:%M} {line.name} ({line.role}): {line.text}"
            for index, line in enumerate(self.day.messages)
            if self.key in line.jobs
        ]
        for each in self.tickets:
            alarm = " !" * each.fault.emergency
            lines.append(f"  got {_lines_of([each])} {_location(each)!r}{alarm}: {each.fault.description}")
        return "\n".join(lines)


def read_days(path: Path) -> Iterator[Day]:
    """The day in a file, or those in a folder."""
    for file in sorted(path.glob("*.json")) if path.is_dir() else [path]:
        try:
            yield Day.model_validate_json(text_of(file))
        except ValidationError as error:
            raise BadCase(f"{file}: {first_error(error)}") from error


def desk_for(day: Day) -> MemoryDesk:
    return MemoryDesk(BuiltinReader(SiteWords(preset=day.preset)))


def score_days(days: Iterable[Day], new_desk: Callable[[Day], MemoryDesk] = desk_for) -> Score:
    result = Score()
    for day in days:
        desk, messages = new_desk(day), day.as_messages()
        for message in messages:
            desk.receive(message)
        desk.expire(messages[-1].at + desk.settings.lifetime)
        _judge(day, desk, result)
        result.fallbacks += desk.read_by["fallback"]
    return result


def _judge(day: Day, desk: MemoryDesk, result: Score) -> None:
    def count(measure: str, amount: int, out_of: int = 1) -> None:
        result.count(f"{measure}/{day.lang}", amount, out_of)

    lines = dict(enumerate(day.messages))
    of_job = _items_by_job(day, desk)
    flagged = set(map(int, desk.flags))
    reached = flagged.union(*(_lines_of(item) for items in of_job.values() for item in items))
    for key, job in day.jobs.items():
        items = of_job[key]
        alarmed = any(map(_is_alarm, items))
        count("extra tickets", max(0, len(items) - 1), not job.optional)
        count("false alarms", alarmed and not job.emergency, 0)
        if job.optional:
            continue
        tickets = [ticket for item in items for ticket in item]
        own = {index for index, line in lines.items() if key in line.jobs}
        chasers = {index for index in own if lines[index].role == "chase"}
        right = len(items) == 1 and _is_located(tickets, job, day) and alarmed == job.emergency
        count("right", right)
        count("reached staff", bool(own & reached))
        count("chasers attached", len(chasers.intersection(_lines_of(tickets))), len(chasers))
        count("emergencies raised", alarmed and job.emergency, job.emergency)
        if not right:
            result.failures.append(WrongJob(day, key, tickets))
    idle = {index for index, line in lines.items() if not line.jobs and line.name not in day.staff}
    count("extra tickets", len(of_job[None]), 0)
    count("false alarms", sum(map(_is_alarm, of_job[None])), len(idle))
    count("idle lines flagged", len(flagged & idle), len(idle))
    count("idle lines answered", len({int(post.message) for post in desk.posts} & idle), len(idle))
    count("posts", len(desk.posts), sum(not job.optional for job in day.jobs.values()))
    result.failures += [WrongJob(day, None, item) for item in of_job[None]]


def _items_by_job(day: Day, desk: MemoryDesk) -> defaultdict[str | None, list[Item]]:
    """An item belongs to a job of its first labelled line."""
    items: defaultdict[int | str, Item] = defaultdict(list)
    for ticket in desk.tickets.values():
        if ticket.status is not TicketStatus.MERGED:
            items[desk.incidents.get(ticket.key, ticket.key)].append(ticket)
    withdrawn = {job for line in day.messages if line.role == "withdraw" for job in line.jobs}
    of_job: defaultdict[str | None, list[Item]] = defaultdict(list)
    for item in items.values():
        jobs = next(filter(None, (day.messages[index].jobs for index in _lines_of(item))), [])
        ranks = {job: (len(of_job[job]), not _is_located(item, day.jobs[job], day)) for job in jobs}
        owner = min(ranks, key=ranks.__getitem__, default=None)
        answered = not owner and all(
            each.fault.intent is Intent.INQUIRY and each.status is TicketStatus.RESOLVED for each in item
        )
        stands = any(each.status is not TicketStatus.CANCELLED for each in item)
        if not answered and (stands or owner in withdrawn):
            of_job[owner].append(item)
    return of_job


def _lines_of(item: Item) -> list[int]:
    return sorted({int(message) for ticket in item for message in ticket.messages})


def _is_alarm(item: Item) -> bool:
    return any(ticket.fault.emergency for ticket in item)


def _location(ticket: Ticket) -> str:
    return ticket.fault.place.text if ticket.fault.place else ""


def _is_located(item: Item, job: Job, day: Day) -> bool:
    return any(
        len(place) <= LONGEST_LOCATION[day.lang]
        and all(_names(piece, place) for piece in job.location)
        and not any(_names(piece, place) for piece in job.not_location)
        for place in map(_location, item)
    )


def _names(piece: str, place: str) -> bool:
    if re.fullmatch("[A-Z]", piece):  # the B of "Block B" or "B304", not of "bathroom"
        return bool(re.search(f"(?<![a-z]){piece}(?![a-z])", place, re.IGNORECASE))
    return occurs(piece, place)
