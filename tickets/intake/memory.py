"""A desk with no database: it plays one conversation through a reader and the rules, on its own clock."""

from collections import Counter, deque
from dataclasses import replace
from datetime import datetime

from tickets.intake.reader import BuiltinReader, Reader
from tickets.intake.reading import Message
from tickets.intake.rules import decide, decide_alarm, expire
from tickets.intake.rules.actions import Action, Decision, Keep, Save, Say
from tickets.intake.rules.state import AGREEMENT_WINDOW, Context, Settings, State, Ticket

MOST_RECENT = 50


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
        self.contexts: dict[str, Context] = {}
        self.said: list[Say] = []
        self.read_by: Counter[str] = Counter()
        self._recent: deque[Message] = deque(maxlen=MOST_RECENT)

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
        self.read_by[reading.reader] += 1
        decision = decide(self.state(message), reading)
        self._apply(message.sender, decision.actions)
        self._recent.append(message)
        return decision

    def expire(self, now: datetime) -> None:
        for context in list(self.contexts.values()):
            self._apply(context.sender, expire(context, now, self.settings))

    def state(self, message: Message) -> State:
        sender = message.sender
        return State(
            context=self.contexts.get(sender),
            tickets=tuple(t for t in self.tickets.values() if t.is_open or t.report_of(sender)),
            neighbours=tuple(context for context in self.contexts.values() if context.sender != sender),
            recent=tuple(old for old in self._recent if message.at - old.at <= AGREEMENT_WINDOW),
            settings=self.settings,
        )

    def _apply(self, sender: str, actions: tuple[Action, ...]) -> None:
        for action in actions:
            match action:
                case Save(ticket):
                    number = ticket.number or len(self.tickets) + 1
                    self.tickets[ticket.key] = replace(ticket, number=number)
                case Keep(None):
                    self.contexts.pop(sender, None)
                case Keep(Context() as context):
                    self.contexts[sender] = context
                case Say():
                    self.said.append(action)
