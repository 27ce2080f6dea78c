"""Where a message stands in the group's talk: what it follows, and whom it is said to."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from itertools import pairwise

from tickets.intake.reading import Message, Reading, Speaker
from tickets.intake.rules.links import Matter, matters_in
from tickets.intake.rules.state import State, Ticket

QUESTION = re.compile(
    r"[?？吗么呢]|哪|几[号栋楼点]|多少|\b(?:which|where|what|when|shall|can you|could you)\b", re.I
)
NAME = re.compile(r"^[^\W\d一-鿿]{3,}|[一-鿿]{2,4}$")  # in a nickname
ANSWERED_WITHIN = timedelta(minutes=30)


class Scene:
    def __init__(self, state: State, reading: Reading) -> None:
        self.reading = reading
        self.settings = state.settings
        self.message = reading.messages[0]
        own = set(reading.message_ids)
        self.matters = [
            each for each in matters_in(state) if not own.issuperset(each.messages) or not each.messages
        ]
        self.lines = [each for each in reversed(state.recent) if each.id not in own]  # the latest first
        self.spoken_of = {message for each in self.matters for message in each.messages}

    @property
    def previous(self) -> Message | None:
        return self.lines[0] if self.lines else None

    def with_ticket(self, is_meant: Callable[[Ticket], bool]) -> Matter | None:
        return next((each for each in self.matters if each.ticket and is_meant(each.ticket)), None)

    @cached_property
    def own(self) -> list[Matter]:
        """The sender's, the latest last."""
        own = (each for each in self.matters if self.reading.sender in each.reporters)
        return sorted(own, key=lambda each: each.spoken_at)

    @cached_property
    def own_last(self) -> Message | None:
        return next((each for each in self.lines if each.sender == self.reading.sender), None)

    @cached_property
    def addressees(self) -> list[Message]:
        """The last line of each whom it quotes or @-s."""
        named = ([each for each in self.lines if each.name == name][:1] for name in self.message.addressees)
        found = [*filter(None, [self.message.quoted]), *(line for lines in named for line in lines)]
        return [each for each in found if each.sender != self.reading.sender]

    @cached_property
    def asked_by(self) -> Message | None:
        """The question to the sender that they have yet to answer."""
        for index, line in enumerate(self.lines):
            if line.sender == self.reading.sender or self.reading.at - line.at > ANSWERED_WITHIN:
                return None
            before = self.lines[index + 1 : index + 2]
            if QUESTION.search(line.text) and self._is_for_the_sender(line, before):
                return line
        return None

    def _is_for_the_sender(self, line: Message, before: list[Message]) -> bool:
        if line.quoted:
            return line.quoted.sender == self.reading.sender
        if line.addressees:
            return self.message.name in line.addressees
        return any(each.sender == self.reading.sender for each in before)

    def is_a_question_to(self, line: Message, theirs: list[Message]) -> bool:
        """Whether staff ask this of whoever wrote those lines."""
        if line.speaker is Speaker.RESIDENT or not QUESTION.search(line.text):
            return False
        before = [later for earlier, later in pairwise(reversed(self.lines)) if earlier in theirs]
        is_named = any(
            each.name in line.addressees or each.name.split(" ")[0] in line.text
            for each in theirs
            if each.name
        )
        is_quoted = line.quoted is not None and any(each.id == line.quoted.id for each in theirs)
        return is_named or is_quoted or any(each.id == line.id for each in before)

    @property
    def is_to_staff(self) -> bool:
        return self.reading.to_desk or any(each.speaker is not Speaker.RESIDENT for each in self.addressees)

    @property
    def answers_staff(self) -> bool:
        if quoted := self.message.quoted:
            return quoted.speaker is Speaker.STAFF and bool(quoted.tickets or QUESTION.search(quoted.text))
        return bool(self.asked_by and self.asked_by.speaker is Speaker.STAFF and not self.is_with_neighbour)

    @property
    def is_with_neighbour(self) -> bool:
        if self.is_to_staff or self.reading.ticket_number is not None:
            return False
        return bool(self.addressees or self.message.addressees) and "to_desk" not in self.reading.cues

    def names_its_reporter(self, matter: Matter) -> bool:
        theirs = (
            each.name for each in self.lines if each.id in matter.messages and each.sender in matter.reporters
        )
        text = self.reading.text.lower()
        return any(name.lower() in text for nickname in theirs for name in NAME.findall(nickname)[:1])

    def lines_since(self, matter: Matter) -> int | None:
        """How many have been written since its last one, if that is among the recent."""
        messages = set(matter.messages)
        return next((index for index, line in enumerate(self.lines) if line.id in messages), None)
