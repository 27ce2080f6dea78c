"""The reader that needs no model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from common.text import language_of
from tickets.intake.place import ADDRESS, Part, Place, Relation, Role
from tickets.intake.reader.acts import interpret
from tickets.intake.reader.clauses import Parse, parse, without
from tickets.intake.reader.evidence import Tone
from tickets.intake.reader.features import features_of
from tickets.intake.reader.judging import judge
from tickets.intake.reader.matters import fault_about, scope_of
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.site import SiteWords
from tickets.intake.reader.text import fold
from tickets.intake.reader.vocabulary import Vocabulary, things_of, vocabulary
from tickets.intake.reader.weights import Learned
from tickets.intake.reader.withdrawals import states_a_fault
from tickets.intake.reading import Fault, Intent, Message, Reading, Roles
from tickets.intake.rules.state import State


class Reader(Protocol):
    def read(self, state: State, messages: Sequence[Message]) -> Sequence[Reading]: ...


class BuiltinReader:
    def __init__(self, site: SiteWords | None = None, learned: Learned | None = None) -> None:
        self.site = site or SiteWords()
        self.learned = learned or Learned()

    @property
    def categories(self) -> tuple[str, ...]:
        known = (thing.category for thing in things_of(self.site).values())
        own = (word.category for word in self.site.words if word.category)
        return tuple(sorted({*known, *own}))

    def read(self, state: State, messages: Sequence[Message]) -> list[Reading]:
        """One reading a message. The state is for readers that need context: this one does not."""
        return [self._read(message) for message in messages]

    def alarm(self, message: Message) -> Reading | None:
        """The message's reading if it reports an emergency. Most messages are cleared without being read."""
        folded = fold(message.text).folded
        if not any(hazard.search(folded) for hazard in self._words(message.text).hazards.values()):
            return None
        reading = self._read(message)
        return reading if any(fault.emergency for fault in reading.faults) else None

    def is_small_talk(self, text: str) -> bool:
        """Whether the whole text is a greeting, thanks or a sticker."""
        return not any(map(str.isalnum, without("small_talk", fold(text).folded, self._words(text))))

    def is_question(self, text: str) -> bool:
        return self._words(text).says("question", fold(text).folded)

    def place(self, text: str) -> Place | None:
        """A text that is known to be a place. What the grammar does not know is taken as a name."""
        if not (text := text.strip()):
            return None
        found = place_among(self._parse(text).mentions)
        parts = found.parts if found else (Part(Role.LANDMARK, fold(text).folded, text),)
        return Place(parts, text)

    def part(self, name: str) -> Part | None:
        """What a name means, if the grammar takes the whole of it for one part of a place."""
        parsed = self._parse(name)
        whole = (each for each in parsed.mentions if (each.start, each.end) == (0, len(parsed.plain)))
        return next((each.place.parts[0] for each in whole if len(each.place.parts) == 1), None)

    def nickname_place(self, name: str) -> Place | None:
        """The flat in a nickname such as "3-201 王姐" or "Sam (Flat 12)"."""
        if not any(map(str.isnumeric, name)):
            return None
        place = place_among(each for each in self._parse(name).mentions if each.place.has(*ADDRESS))
        if not place or not place.has(Role.ROOM) or self._words(name).says("no_flat", fold(name).folded):
            return None
        flat = place.only(*ADDRESS)
        return replace(flat, relation=Relation.HERE) if flat else None

    def fault(self, text: str, *, intent: Intent) -> Fault:
        """A description whose intent is known, with its category, things and scope."""
        parsed = self._parse(text)
        verdict = judge(parsed.clauses, parsed, replace(Tone.of(parsed), asks=True, unreal=False))
        named = [found.meaning for clause in parsed.clauses for found in clause.things]
        things = verdict.things if verdict else tuple(dict.fromkeys(named))
        scope = scope_of(things, place_among(parsed.mentions), parsed.plain, parsed)
        return fault_about(things, Fault(intent, redact(text.strip()), scope=scope))

    def _read(self, message: Message) -> Reading:
        reading = Reading((message,), language_of(message.text))
        if message.text.strip():
            parsed = self._parse(message.text)
            chances = self.learned.chances("role", features_of(parsed, parsed.clauses))
            del chances["idle"]
            roles = Roles(**chances)
            score = roles.report + (roles.agree + roles.chase + roles.detail) * states_a_fault(parsed.clauses)
            reading = replace(reading, score=score, roles=roles, greeting=self.is_small_talk(message.text))
            reading = interpret(parsed, reading)
        flat = self.nickname_place(message.name)
        return replace(reading, nickname_place=flat) if flat else reading

    def _parse(self, text: str) -> Parse:
        return parse(text, self._words(text))

    def _words(self, text: str) -> Vocabulary:
        return vocabulary(language_of(text) or "en", self.site)
