"""Playing a transcript, each of its chats at a desk of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import count
from time import monotonic
from typing import Self

from bots.models import Bot
from tickets.imports.replay.answers import find_answers
from tickets.imports.replay.readers import read_all
from tickets.imports.replay.results import Replay, Replayed
from tickets.imports.transcripts.lines import Line, Transcript
from tickets.intake.addressees import addressees_in
from tickets.intake.reader import BuiltinReader, Reader
from tickets.intake.reading import Message, Reading, Speaker
from tickets.intake.rules.actions import News
from tickets.intake.rules.state import Settings, Ticket, TicketStatus
from tickets.intake.simulation import MemoryDesk
from tickets.models import IntakeSettings
from tickets.pipeline.readers import reader_for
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
    options: IntakeSettings = field(default_factory=IntakeSettings)
    model: Reader | None = None

    @classmethod
    def of(cls, bot: Bot | None, staff: list[str], *, with_model: bool = False) -> Self:
        if bot is None:
            return cls(staff=frozenset(staff))
        site = Site.of_bot(bot)
        model = reader_for(bot) if with_model else None
        return cls(site.builtin, site.settings, frozenset(staff), frozenset(bot.staff), site.options, model)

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
        answered = {mark.ticket for mark in self.marks if mark.news is News.ANSWERED_BY_STAFF}
        for ticket in self.tickets.values():
            is_done = ticket.status is TicketStatus.RESOLVED and ticket.key not in answered
            yield replace(ticket, status=TicketStatus.DRAFT) if is_done else ticket


class Chat:
    """One chat of a transcript. A message's id is its index here."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.desk = UnstaffedDesk(setup.model or setup.reader, setup.settings, setup.reader)
        self.lines: list[Line] = []
        self._names: set[str] = set()
        self._quotable: dict[str, Message] = {}

    def add(self, line: Line) -> Message | None:
        """The line as the desk would hear it, unless it has nothing to read."""
        id = str(len(self.lines))
        self.lines.append(line)
        self._names.add(line.name)
        message = Message(
            id,
            line.sender,
            line.at,
            line.text,
            line.name,
            tuple(f"{id}.{index}" for index in range(line.photos)),
            addressees=addressees_in(line.text, self._names),
            speaker=Speaker.STAFF if self.setup.is_staff(line) else Speaker.RESIDENT,
        )
        if line.id:
            self._quotable[line.id] = message
        if quoted := self._quotable.get(line.reply_to):
            message = replace(message, quoted=quoted)
        return message if line.text or line.photos else None

    def tickets(self) -> list[Replayed]:
        desk = self.desk
        desk.expire(self.lines[-1].at + desk.settings.lifetime)  # what is still incomplete when the file ends
        made = []
        for ticket in desk.made():
            lines = tuple(self.lines[index] for index in sorted(map(int, ticket.messages)))
            made.append(Replayed(ticket, lines, desk.incidents.get(ticket.key)))
        find_answers(made, self.lines, self.setup.is_staff)
        return made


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
    chats: defaultdict[str, Chat] = defaultdict(lambda: Chat(setup))
    heard = [
        (done, chats[line.chat], message)
        for done, line in enumerate(transcript.lines)
        if (message := chats[line.chat].add(line))
    ]
    messages = [message for *_, message in heard]
    # A model reads nothing ahead, since it must see what the earlier messages led to.
    ahead = nullcontext([None] * len(heard)) if setup.model else read_all(messages, setup.reader.site)
    with ahead as readings:
        for (done, chat, message), reading in zip(heard, readings, strict=True):
            progress(done, len(transcript.lines))
            if reading:
                chat.desk.take(reading)
            else:
                chat.desk.receive(message)
    progress(len(transcript.lines), len(transcript.lines))
    return _gathered(transcript, setup, list(chats.values()))


def _gathered(transcript: Transcript, setup: Setup, chats: list[Chat]) -> Replay:
    """Tickets and incidents are numbered through the whole file."""
    made = [(chat, each) for chat in chats for each in chat.tickets()]
    made.sort(key=lambda pair: pair[1].lines[0].at)
    ids: dict[tuple[Chat, str], int] = {}
    incidents: defaultdict[tuple[Chat, int], int] = defaultdict(count(1).__next__)
    for id, (chat, each) in enumerate(made, 1):
        each.id = ids[chat, each.ticket.key] = id
        each.incident = each.incident and incidents[chat, each.incident]
    flagged = [(chat.lines[int(id)], flag.reason) for chat in chats for id, flag in chat.desk.flags.items()]
    flagged.sort(key=lambda pair: pair[0].at)
    posts = []
    for chat in chats:
        for post in chat.desk.posts:
            numbered = tuple(replace(each, number=ids[chat, each.key]) for each in post.say.tickets)
            posts.append((chat.lines[int(post.message)], replace(post.say, tickets=numbered)))
    posts.sort(key=lambda pair: pair[0].at)
    unseen = setup.staff.difference(name for line in transcript.lines for name in (line.sender, line.name))
    return Replay(transcript, [each for _chat, each in made], sorted(unseen), flagged, posts, setup.options)
