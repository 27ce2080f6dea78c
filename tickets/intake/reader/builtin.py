"""The reader that needs no model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Protocol

from common.text import language_of
from tickets.intake.addressees import without_addressees
from tickets.intake.place import Part, Place, Role
from tickets.intake.reader import hazards
from tickets.intake.reader.acts import interpret
from tickets.intake.reader.clauses import Parse, parse, without
from tickets.intake.reader.features import features_of
from tickets.intake.reader.languages import is_foreign
from tickets.intake.reader.matters import fault_about, scope_of
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.nicknames import flat_in
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.site import SiteWords
from tickets.intake.reader.text import fold
from tickets.intake.reader.titles import shortened, title_of
from tickets.intake.reader.verdicts import judge, names_the_premises
from tickets.intake.reader.vocabulary import things_of, vocabularies, vocabulary_for
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import FOREIGN, Fault, Intent, Message, Reading, Roles
from tickets.intake.rules.state import State

CUES = (
    "question",
    "to_desk",
    "separate",
    "too",
    "asks",
    "hello",
    "wants_person",
    "for_another",
    "neighbourly",
    "reported_before",
)
LONGEST_READ_ON_ARRIVAL = 300  # characters; the conversation is locked meanwhile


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
        """The message's reading if it reports an emergency. Of a long one, only excerpts are read."""
        lines = message.text.splitlines() if message.is_forwarded else []  # each was a message once
        excerpts = (excerpt for text in (message.text, *lines) for excerpt in self._about_hazards(text))
        for text in islice(excerpts, 3 * hazards.MOST_JUDGED):
            reading = self._read(replace(message, text=text))
            if reading.is_emergency:
                return replace(reading, messages=(message,))
        return None

    def _about_hazards(self, text: str) -> Iterator[str]:
        """Most messages are cleared without being read."""
        if len(text) <= LONGEST_READ_ON_ARRIVAL:
            folded = fold(text).folded
            exact = (each for words in vocabularies(text, self.site) for each in words.hazards.values())
            is_named = hazards.hazard_words(folded) or any(each.search(folded) for each in exact)
            yield from [text] if is_named or hazards.foreign_hazard(text) else []
            return
        starts = {each.start // hazards.REACH * hazards.REACH for each in hazards.hazard_words(text.lower())}
        for start in islice(sorted(starts), hazards.MOST_JUDGED):
            yield text[max(0, start - hazards.REACH) :][:LONGEST_READ_ON_ARRIVAL]

    def is_small_talk(self, text: str) -> bool:
        """Whether the whole text is a greeting, thanks or a sticker."""
        rest = without("small_talk", fold(text).folded, vocabulary_for(text, self.site))
        return not any(map(str.isalnum, rest))

    def is_question(self, text: str) -> bool:
        return vocabulary_for(text, self.site).says("question", fold(text).folded)

    def place(self, text: str) -> Place | None:
        """A text that is known to be a place. What the grammar does not know is taken as a name."""
        if not (text := redact(text).strip()):
            return None
        found = place_among(self.parse(text).mentions)
        parts = found.parts if found else (Part(Role.LANDMARK, fold(text).folded, text),)
        return Place(parts, text)

    def part(self, name: str) -> Part | None:
        """What a name means, if the grammar takes the whole of it for one part of a place."""
        parsed = self.parse(name)
        whole = (each for each in parsed.mentions if (each.start, each.end) == (0, len(parsed.plain)))
        return next((each.place.parts[0] for each in whole if len(each.place.parts) == 1), None)

    def nickname_place(self, name: str) -> Place | None:
        """The flat in a nickname such as "3-201 王姐" or "Sam (Flat 12)"."""
        return flat_in(name, self.site) if any(map(str.isnumeric, name)) else None

    def fault(self, text: str, *, intent: Intent) -> Fault:
        """A description whose intent is known, with its title, place, category, things and scope."""
        parsed = self.parse(text)
        things = judge(parsed.clauses, intent).things
        place = place_among(parsed.mentions, intent)
        title = title_of(parsed, parsed.clauses, next(iter(things), None)) if parsed.clauses else ""
        scope = scope_of(things, place, parsed.plain, parsed)
        return fault_about(things, Fault(intent, redact(text.strip()), place=place, scope=scope, title=title))

    def parse(self, text: str) -> Parse:
        return parse(text, *vocabularies(text, self.site))

    def _read(self, message: Message) -> Reading:
        text = without_addressees(message.text, message.addressees)
        reading = Reading((message,), language_of(text), roles=Roles())
        if text.strip():
            parsed = self.parse(text)
            reading = self._foreign(parsed, reading) or self._interpreted(parsed, reading)
        flat = self.nickname_place(message.name)
        return replace(reading, nickname_place=flat) if flat else reading

    def _interpreted(self, parsed: Parse, reading: Reading) -> Reading:
        chances = self.learned.chances("role", features_of(parsed, parsed.clauses))
        roles = Roles(**{role: each for role, each in chances.items() if role != "idle"})
        found = {
            "small_talk": self.is_small_talk(parsed.text.written),
            "premises named": names_the_premises(parsed),
            "second thoughts": any(map(parsed.says, ("correct", "sorry", "restated"))),
        }
        cues = {*filter(parsed.says, CUES), *filter(found.get, found)}
        reading = replace(reading, roles=roles, cues=frozenset(cues))
        danger = hazards.danger_in(parsed, roles, self.learned)
        reading = interpret(hazards.as_judged(parsed, danger), reading, self.learned)
        if danger is None:
            return reading
        faults = (
            replace(each, hazard=danger.named.hazard) if each.emergency else each for each in reading.faults
        )
        reading = replace(reading, faults=tuple(faults))
        return reading if reading.is_emergency else replace(reading, danger=danger.named.hazard)

    def _foreign(self, parsed: Parse, reading: Reading) -> Reading | None:
        """Another language is for staff to read, but its hazards do not wait for them."""
        text = parsed.text.written
        danger = hazards.foreign_hazard(text)
        if not (danger or is_foreign(parsed, self.learned)):
            return None
        fault = Fault(Intent.REPAIR, redact(text), place=place_among(parsed.mentions))
        fault = replace(fault, title=shortened(fault.description, "en"))
        if danger and danger.is_real:
            thing = parsed.words.named[hazards.thing_of(danger.named.hazard)]
            fault = fault_about([thing], replace(fault, emergency=True, hazard=danger.named.hazard))
            return replace(reading, language=FOREIGN, faults=(fault,))
        return replace(reading, language=FOREIGN, faults=(fault,), unreadable=True)
