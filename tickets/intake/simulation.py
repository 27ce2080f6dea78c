"""A desk with no database: it plays one conversation through a reader and the rules, on its own clock.

A message finds as much of the past as it would on a real site, so the last one costs no more than the first.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile

from tickets.intake.reader import BuiltinReader, Reader
from tickets.intake.reading import Act, Message, Reading
from tickets.intake.rules import decide, decide_alarm, expire
from tickets.intake.rules.actions import Action, Decision, Keep, Outcome, Save, Say
from tickets.intake.rules.state import (
    AGREEMENT_WINDOW,
    LATEST_TICKETS,
    NEIGHBOURS,
    OWN_TICKETS,
    RECENT_MESSAGES,
    SHARED_TICKETS,
    Context,
    Settings,
    State,
    Ticket,
)

Spoken = OrderedDict[str, datetime]  # when each ticket was last spoken of, by key, the latest last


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
        self.settings = settings or Settings()
        self.tickets: dict[str, Ticket] = {}
        self.open = Spoken()
        self.contexts: OrderedDict[str, Context] = OrderedDict()  # the first to expire first
        self.said: list[Say] = []
        self.read_by: Counter[str] = Counter()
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
        if alarm := self.builtin.alarm(message):
            self._apply(message.sender, decide_alarm(self.state(message), alarm).actions)

    def handle(self, message: Message) -> Decision:
        """What happens when the message's turn comes."""
        (reading,) = self.reader.read(self.state(message), [message])
        return self.act_on(reading)

    def act_on(self, reading: Reading) -> Decision:
        (message,) = reading.messages
        self.read_by[reading.reader] += 1
        decision = self._if_idle_talk(reading) or decide(self.state(message), reading)
        self._apply(message.sender, decision.actions)
        self._recent.append(message)
        self._recent_of[message.sender].append(message)
        return decision

    def expire(self, now: datetime) -> None:
        while self.contexts:
            oldest = next(iter(self.contexts.values()))
            if not (actions := expire(oldest, now, self.settings)):
                return
            self._apply(oldest.sender, actions)

    def state(self, message: Message) -> State:
        sender, since = message.sender, message.at - AGREEMENT_WINDOW
        keys = {
            *islice(reversed(self._own[sender]), OWN_TICKETS),
            *islice(reversed(self._shared), SHARED_TICKETS),
            *takewhile(lambda key: self.open[key] >= since, islice(reversed(self.open), LATEST_TICKETS)),
        }
        others = (context for context in reversed(self.contexts.values()) if context.sender != sender)
        return State(
            context=self.contexts.get(sender),
            tickets=tuple(sorted((self.tickets[key] for key in keys), key=lambda ticket: ticket.number or 0)),
            neighbours=tuple(islice(others, NEIGHBOURS))[::-1],
            recent=self._earlier(message),
            settings=self.settings,
        )

    def save(self, ticket: Ticket) -> None:
        key, old = ticket.key, self.tickets.get(ticket.key)
        self.tickets[key] = replace(ticket, number=ticket.number or len(self.tickets) + 1)
        at = max((report.at for report in ticket.reports), default=ticket.opened_at)
        is_at_home = bool(ticket.fault.place and ticket.fault.place.is_home)
        _note(self.open, key, at if ticket.is_open else None)
        _note(self._shared, key, at if ticket.is_open and not is_at_home else None)
        for sender in {*(old.reporters if old else ())}.difference(ticket.reporters):
            _note(self._own[sender], key, None)
        for report in ticket.reports:
            _note(self._own[report.sender], key, report.at)

    def _if_idle_talk(self, reading: Reading) -> Decision | None:
        """Most of a group's talk is this, and the state has no bearing on it."""
        if reading.faults or reading.act not in (Act.NONE, Act.DISMISS) or reading.sender in self.contexts:
            return None
        last_report = next(reversed(self._own[reading.sender].values()), None)
        lately = max(self.settings.lifetime, self.settings.dedup, self.settings.patience)
        if last_report and reading.at - last_report <= lately:
            return None
        decision = decide(State(settings=self.settings), reading)
        return decision if decision.outcome is Outcome.IGNORED else None

    def _earlier(self, message: Message) -> tuple[Message, ...]:
        """In a busy group, the sender's own messages are found even behind fifty of other people's."""
        since = message.at - max(AGREEMENT_WINDOW, self.settings.dedup)
        everyone = list(takewhile(lambda old: old.at >= since, reversed(self._recent)))
        own = takewhile(lambda old: old.at >= since, reversed(self._recent_of[message.sender]))
        found = {old.id: old for old in (*everyone, *own)}
        return tuple(reversed(found.values()))

    def _apply(self, sender: str, actions: tuple[Action, ...]) -> None:
        for action in actions:
            match action:
                case Save(ticket):
                    self.save(ticket)
                case Keep(None):
                    self.contexts.pop(sender, None)
                case Keep(Context() as context):
                    if context.at > self.contexts.get(sender, context).at:
                        self.contexts.move_to_end(sender)
                    self.contexts[sender] = context
                case Say():
                    self.said.append(action)


def _note(spoken: Spoken, key: str, at: datetime | None) -> None:
    if spoken.get(key) != at:
        spoken.pop(key, None)
        if at:
            spoken[key] = at
