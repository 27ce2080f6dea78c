"""Playing a transcript, each of its chats at a desk of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from time import monotonic
from typing import Self

from bots.models import Bot
from tickets.imports.replay.answers import find_answers
from tickets.imports.replay.readers import read_all
from tickets.imports.replay.results import Replay, Replayed
from tickets.imports.transcripts.lines import Line, Transcript
from tickets.intake.reader import BuiltinReader
from tickets.intake.reading import Message, Reading
from tickets.intake.rules.state import Settings, Ticket, TicketStatus
from tickets.intake.simulation import MemoryDesk
from tickets.site.settings import Site

# An export does not say when a job was done. Left open, May's broken lift would take in June's.
DONE_AFTER = timedelta(days=3)
FULLEST_TICKET = 300  # messages

Progress = Callable[[int, int], object]  # messages played, and how many there are


@dataclass(frozen=True)
class Setup:
    reader: BuiltinReader = field(default_factory=BuiltinReader)
    settings: Settings = field(default_factory=Settings)
    staff: frozenset[str] = frozenset()  # ids or names
    bots_staff: frozenset[str] = frozenset()  # a platform's ids, which an export need not have

    @classmethod
    def of(cls, bot: Bot | None, staff: list[str]) -> Self:
        if bot is None:
            return cls(staff=frozenset(staff))
        site = Site.of_bot(bot)
        return cls(site.builtin, site.settings, frozenset(staff), frozenset(bot.staff))

    def is_staff(self, line: Line) -> bool:
        return line.sender in self.staff or line.name in self.staff or line.sender in self.bots_staff


class UnstaffedDesk(MemoryDesk):
    """Nobody finishes its tickets, so it takes those for done that the chat has stopped speaking of."""

    def take(self, reading: Reading) -> None:
        """As `receive`, for a message that is already read."""
        self.expire(reading.at)
        if any(fault.emergency for fault in reading.faults):
            self.accept(reading.messages[0])
        self.act_on(reading)

    def expire(self, now: datetime) -> None:
        super().expire(now)
        while self.open and now - next(iter(self.open.values())) > DONE_AFTER:
            self.save(replace(self.tickets[next(iter(self.open))], status=TicketStatus.RESOLVED))

    def save(self, ticket: Ticket) -> None:
        is_full = ticket.is_open and len(ticket.messages) >= FULLEST_TICKET
        super().save(replace(ticket, status=TicketStatus.RESOLVED) if is_full else ticket)

    def made(self) -> Iterator[Ticket]:
        """As staff would have got them."""
        for ticket in self.tickets.values():
            is_done = ticket.status is TicketStatus.RESOLVED
            yield replace(ticket, status=TicketStatus.DRAFT) if is_done else ticket


def every(seconds: float, progress: Progress) -> Progress:
    """Passes on the first call, the last, and between them one in so many seconds."""
    due = 0.0

    def sometimes(done: int, total: int) -> None:
        nonlocal due
        if done == total or monotonic() >= due:
            due = monotonic() + seconds
            progress(done, total)

    return sometimes


def play(transcript: Transcript, setup: Setup, progress: Progress = lambda done, total: None) -> Replay:
    chats: defaultdict[str, list[Line]] = defaultdict(list)
    messages, heard = [], []
    for done, line in enumerate(transcript.lines):
        if (line.text or line.photos) and not setup.is_staff(line):
            messages.append(_message(line, id=len(chats[line.chat])))
            heard.append((done, line.chat))
        chats[line.chat].append(line)
    desks = {chat: UnstaffedDesk(setup.reader, setup.settings) for chat in chats}
    with read_all(messages, setup.reader.site) as readings:
        for (done, chat), reading in zip(heard, readings, strict=True):
            progress(done, len(transcript.lines))
            desks[chat].take(reading)
    made = [ticket for chat, lines in chats.items() for ticket in _tickets(desks[chat], lines, setup)]
    made.sort(key=lambda each: each.lines[0].at)
    progress(len(transcript.lines), len(transcript.lines))
    unseen = setup.staff.difference(name for line in transcript.lines for name in (line.sender, line.name))
    return Replay(transcript, [replace(each, id=id) for id, each in enumerate(made, 1)], sorted(unseen))


def _message(line: Line, *, id: int) -> Message:
    photos = tuple(f"{id}.{index}" for index in range(line.photos))
    return Message(str(id), line.sender, line.at, line.text, line.name, photos)


def _tickets(desk: UnstaffedDesk, lines: list[Line], setup: Setup) -> list[Replayed]:
    desk.expire(lines[-1].at + setup.settings.lifetime)  # what is still incomplete when the file ends
    return find_answers([Replayed.of(ticket, lines) for ticket in desk.made()], lines, setup.is_staff)
