"""A desk with no database: it plays one conversation through a reader and the rules, on its own clock.

A message finds as much of the past as it would on a real site, so the last one costs no more than the first.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, islice, takewhile

from tickets.intake.linking import Linker
from tickets.intake.reader import BuiltinReader, Reader
from tickets.intake.reading import Message, Reading, Speaker
from tickets.intake.rules import decide, decide_alarm, expire
from tickets.intake.rules.actions import (
    Action,
    Close,
    Decision,
    Keep,
    Manner,
    Mark,
    News,
    Raise,
    Save,
    Say,
    Settle,
)
from tickets.intake.rules.incidents import is_one_outage
from tickets.intake.rules.state import (
    IN_MIND,
    LATEST_FLAGS,
    LATEST_TICKETS,
    NEIGHBOURS,
    OWN_TICKETS,
    RECENT_MESSAGES,
    RECENT_WINDOW,
    SHARED_TICKETS,
    Context,
    Flag,
    Settings,
    State,
    Ticket,
    TicketStatus,
)

Spoken = OrderedDict[str, datetime]  # when each ticket was last spoken of, by key, the latest last


@dataclass(frozen=True)
class Post:
    """What the group would have seen the bot write."""

    message: str  # the id of the one that caused it
    say: Say


class MemoryDesk:
    def __init__(
        self,
        reader: Reader | None = None,
        settings: Settings | None = None,
        builtin: BuiltinReader | None = None,
    ) -> None:
        """`builtin` makes the emergency check, and also reads if there is no other `reader`."""
        self.builtin = builtin or (reader if isinstance(reader, BuiltinReader) else BuiltinReader())
        self.reader = reader or self.builtin
        self.linker = Linker(self.builtin.learned)
        self.settings = settings or Settings()
        self.tickets: dict[str, Ticket] = {}
        self.open = Spoken()
        self.contexts: OrderedDict[str, Context] = OrderedDict()  # the first to expire first
        self.flags: dict[str, Flag] = {}  # those that still wait, by message
        self.incidents: dict[str, int] = {}  # by ticket
        self.marks: list[Mark] = []
        self.said: list[Say] = []
        self.posts: list[Post] = []
        self.read_by: Counter[str] = Counter()
        self._incident_numbers = count(1)
        self._keys: list[str] = []  # in the order of their numbers
        self._key_of: dict[str, str] = {}  # by message
        self._latest = Spoken()
        self._shared = Spoken()
        self._own: defaultdict[str, Spoken] = defaultdict(Spoken)
        self._recent: deque[Message] = deque(maxlen=RECENT_MESSAGES)
        self._recent_of: defaultdict[str, deque[Message]] = defaultdict(lambda: deque(maxlen=RECENT_MESSAGES))

    def receive(self, message: Message) -> Decision:
        self.expire(message.at)
        self.accept(message)
        return self.handle(message)

    def accept(self, message: Message) -> None:
        """What happens on arrival: the emergency check."""
        if message.speaker is Speaker.RESIDENT and (alarm := self.builtin.alarm(message)):
            state = self.state(message)
            self._carry_out(message, decide_alarm(state, alarm, self.linker.link(state, alarm)))

    def handle(self, message: Message) -> Decision:
        """What happens when the message's turn comes."""
        if message.speaker is Speaker.RESIDENT and self.reader is not self.builtin:
            (reading,) = self.reader.read(self.state(message), [message])
        else:
            (reading,) = self.builtin.read(State(), [message])
        return self.act_on(reading)

    def act_on(self, reading: Reading) -> Decision:
        (message,) = reading.messages
        self.read_by[reading.reader] += 1
        decision = self.decide(reading)
        self._carry_out(message, decision)
        self._recent.append(message)
        self._recent_of[message.sender].append(message)
        return decision

    def decide(self, reading: Reading) -> Decision:
        state = self.state(reading.messages[0], reading.ticket_number)
        return decide(state, reading, self.linker.link(state, reading))

    def expire(self, now: datetime) -> None:
        while self.contexts:
            oldest = next(iter(self.contexts.values()))
            if not (actions := expire(oldest, now, self.settings)):
                return
            for action in actions:
                self._apply(oldest.sender, action)

    def state(self, message: Message, number: int | None = None) -> State:
        sender, since = message.sender, message.at - IN_MIND
        keys = {
            *islice(reversed(self._own[sender]), OWN_TICKETS),
            *islice(reversed(self._shared), SHARED_TICKETS),
            *self._spoken_of_since(since),
            *(self._keys[number - 1 : number] if number else ()),
        }
        if message.quoted:
            keys.update(message.quoted.tickets, filter(None, [self._key_of.get(message.quoted.id)]))
        others = (context for context in reversed(self.contexts.values()) if context.sender != sender)
        flags = takewhile(lambda flag: flag.at >= since, reversed(self.flags.values()))
        return State(
            context=self.contexts.get(sender),
            tickets=tuple(sorted((self.tickets[key] for key in keys), key=lambda ticket: ticket.number or 0)),
            neighbours=tuple(islice(others, NEIGHBOURS))[::-1],
            recent=self._earlier(message),
            flags=tuple(islice(flags, LATEST_FLAGS))[::-1],
            settings=self.settings,
        )

    def save(self, ticket: Ticket) -> None:
        key, old = ticket.key, self.tickets.get(ticket.key)
        if old is None:
            self._keys.append(key)
        self.tickets[key] = ticket = replace(ticket, number=ticket.number or len(self._keys))
        self._key_of.update(dict.fromkeys(ticket.messages, key))
        _note(self._latest, key, ticket.spoken_at)
        _note(self.open, key, ticket.spoken_at if ticket.is_open else None)
        _note(
            self._shared, key, ticket.spoken_at if ticket.is_open and not ticket.fault.is_in_a_home else None
        )
        for sender in {*(old.reporters if old else ())}.difference(ticket.reporters):
            _note(self._own[sender], key, None)
        for report in ticket.reports:
            _note(self._own[report.sender], key, report.at)
        if key not in self.incidents and ticket.is_pending and (not old or old.fault != ticket.fault):
            self._group(ticket)

    def _group(self, ticket: Ticket) -> None:
        others = (self.tickets[key] for key in self._spoken_of_since(ticket.spoken_at - IN_MIND))
        peers = [
            each.key
            for each in others
            if each is not ticket and each.is_pending and is_one_outage(ticket, each)
        ]
        if peers:
            known = next((self.incidents[key] for key in peers if key in self.incidents), None)
            number = known or next(self._incident_numbers)
            for key in (ticket.key, *peers):
                self.incidents.setdefault(key, number)

    def _spoken_of_since(self, since: datetime) -> Iterator[str]:
        return takewhile(
            lambda key: self._latest[key] >= since, islice(reversed(self._latest), LATEST_TICKETS)
        )

    def _earlier(self, message: Message) -> tuple[Message, ...]:
        """In a busy group, the sender's own messages are found even behind many of other people's."""
        since = message.at - max(RECENT_WINDOW, self.settings.dedup)
        everyone = list(takewhile(lambda old: old.at >= since, reversed(self._recent)))
        own = takewhile(lambda old: old.at >= since, reversed(self._recent_of[message.sender]))
        found = {old.id: old for old in (*everyone, *own)}
        return tuple(reversed(found.values()))

    def _carry_out(self, message: Message, decision: Decision) -> None:
        for action in decision.actions:
            self._apply(message.sender, action)
            if isinstance(action, Say) and action.manner is Manner.POST:
                tickets = tuple(self.tickets[ticket.key] for ticket in action.tickets)
                self.posts.append(Post(message.id, replace(action, tickets=tickets)))

    def _apply(self, sender: str, action: Action) -> None:
        match action:
            case Save(ticket):
                self.save(ticket)
            case Keep(context):
                self._keep(sender, context)
            case Close(neighbour):
                self._keep(neighbour, None)
            case Raise(flag):
                self.flags[flag.message] = flag
            case Settle(messages):
                for message in messages:
                    self.flags.pop(message, None)
            case Mark(key, news):
                self.marks.append(action)
                if news is News.ANSWERED_BY_STAFF:
                    self.save(replace(self.tickets[key], status=TicketStatus.RESOLVED))
            case Say():
                self.said.append(action)

    def _keep(self, sender: str, context: Context | None) -> None:
        old = self.contexts.get(sender)
        if old and not (context and context.at <= old.at):
            del self.contexts[sender]
        if context:
            self.contexts[sender] = context


def _note(spoken: Spoken, key: str, at: datetime | None) -> None:
    if spoken.get(key) != at:
        spoken.pop(key, None)
        if at:
            spoken[key] = at
