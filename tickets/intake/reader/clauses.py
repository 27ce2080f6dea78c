"""A message cut into clauses, each with the things, symptoms and places that it names."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import TypeVar

from tickets.intake.place import COMMON
from tickets.intake.reader.mentions import Mention, blanked, find_mentions
from tickets.intake.reader.privacy import masked, redact
from tickets.intake.reader.text import Text, fold
from tickets.intake.reader.vocabulary import Found, Thing, Vocabulary

Located = TypeVar("Located", Mention, Found[Thing], "Sign")

LONGEST_CLAUSE = 200
REACH = {"zh": 5, "en": 24}
LOOSE_ENDS = " \n,，、;；:：-"
SENTENCE_END = re.compile(r"[.。!?;\n]")


class Kind(StrEnum):
    """What a sign shows. Those in the plural are sections of words/*/matters.yaml."""

    HAZARD = "hazard"
    PLEA = "pleas"  # an emergency if the sender has reported the right thing: "we are still inside"
    TROUBLE = "troubles"  # a fault in one word: a leak, a power cut
    NUISANCE = "nuisances"
    SERVICE = "services"
    TOPIC = "topics"  # what the desk is asked about
    SYMPTOM = "symptom"  # needs a thing: "broken"
    HINT = "hint"  # a symptom only of a thing that is surely the desk's: "slow"


FAULTY = (Kind.TROUBLE, Kind.SYMPTOM, Kind.HINT)


@dataclass(frozen=True)
class Sign:
    kind: Kind
    start: int
    end: int
    implies: Thing | None = None  # the leak of "leaking"
    subject: Thing | None = None  # what it is said of
    close: bool = False  # it stands right by a thing


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    text: str  # folded, with figures of speech blanked out
    things: tuple[Found[Thing], ...]
    signs: tuple[Sign, ...]
    mentions: tuple[Mention, ...]
    opens_sentence: bool
    words: Vocabulary

    def says(self, cue: str) -> bool:
        return self.words.says(cue, self.text)

    def shows(self, *kinds: Kind) -> bool:
        return any(sign.kind in kinds for sign in self.signs)

    @property
    def length_besides_places(self) -> int:
        return len(self.text) - sum(each.end - each.start for each in self.mentions)

    @property
    def subjects(self) -> list[Thing]:
        """The things that it names or implies."""
        named = [found.meaning for found in self.things]
        return named + [sign.implies for sign in self.signs if sign.implies]


@dataclass(frozen=True, eq=False)  # it keys a cache, so it hashes by identity
class Parse:
    text: Text
    plain: str  # folded, with figures of speech blanked out
    words: Vocabulary
    clauses: tuple[Clause, ...]
    mentions: tuple[Mention, ...]
    _said: dict[str, bool] = field(default_factory=dict)

    @property
    def things(self) -> list[Found[Thing]]:
        return [found for clause in self.clauses for found in clause.things]

    @property
    def signs(self) -> list[Sign]:
        return [sign for clause in self.clauses for sign in clause.signs]

    def shows(self, *kinds: Kind) -> bool:
        return any(clause.shows(*kinds) for clause in self.clauses)

    def says(self, cue: str) -> bool:
        if cue not in self._said:
            self._said[cue] = self.words.says(cue, self.plain)
        return self._said[cue]

    def description(self, clauses: Sequence[Clause] = ()) -> str:
        """These clauses, or else all, in the sender's own words but for phone numbers and door codes."""
        written = (self.text.as_written(each.start, each.end) for each in clauses or self.clauses)
        return redact("".join(written).strip(LOOSE_ENDS))


def parse(written: str, words: Vocabulary, *others: Vocabulary) -> Parse:
    """The `others` are the vocabularies of languages that it mixes in. Only their hazards are sought."""
    text = fold(masked(written))  # so that a door code is never taken for a flat, or quoted without its label
    plain = without("figure", text.folded, words)
    mentions = find_mentions(text, plain, words)
    things = _things(plain, mentions, words)
    asserted = without("denied", plain, words)
    found = [_hazards(asserted, words), *(_hazards(without("denied", plain, each), each) for each in others)]
    hazards = sorted(chain(*found), key=lambda sign: sign.start)
    clauses: list[Clause] = []
    subject = None
    imagined = False
    for start, end in _spans(plain, words):
        opens = not clauses or bool(SENTENCE_END.search(plain, max(0, start - 2), start))
        said = plain[start:end]
        own = _between(things, start, end)
        signs = [*_between(hazards, start, end), *_signs(asserted[start:end], start, words)]
        signs = [sign for sign in signs if not _is_part_of_a_name(sign, own)]
        if imagined := imagined and not opens and not words.says("contrast", said):
            signs = []
        if supposed := words.cues["imagined"].search(said):
            signs = [sign for sign in signs if sign.start < start + supposed.start()]
            imagined = not signs and not words.says("polite", said)
        own = tuple(found for found in own if not _is_part_of_a_trouble(found, signs))
        signs = [
            replace(sign, subject=_subject(sign, own, subject), close=_is_close(sign, own, words))
            for sign in signs
        ]
        subject = next((found.meaning for found in own if not found.meaning.is_part), subject)
        clauses.append(
            Clause(start, end, said, own, tuple(signs), _between(mentions, start, end), opens, words)
        )
    return Parse(text, plain, words, tuple(clauses), tuple(mentions))


def _things(plain: str, mentions: Sequence[Mention], words: Vocabulary) -> list[Found[Thing]]:
    """The things named. The floor of "3rd floor" is none, but a lift is both a place and a thing."""
    within = {index for mention in mentions for index in range(mention.start, mention.end)}
    # So is the charger of a listed place that is called "north charger".
    within -= {found.end - 1 for found in words.listed.find(plain) if found.meaning.role in COMMON}
    theirs = {match.end() for match in words.cues["somebody_elses"].finditer(plain)}
    return [
        found._replace(meaning=words.named["belonging"]) if found.start in theirs else found
        for found in words.things.find(plain)
        if found.meaning.name != "nothing" and (found.meaning.is_place or found.end - 1 not in within)
    ]


def without(cue: str, text: str, words: Vocabulary) -> str:
    spans = [match.span() for match in words.cues[cue].finditer(text)]
    return blanked(text, spans) if spans else text


def _spans(text: str, words: Vocabulary) -> Iterator[tuple[int, int]]:
    start = 0
    for end in (*(match.end() for match in words.cues["break"].finditer(text)), len(text)):
        if text[start:end].strip():
            for cut in range(start, end, LONGEST_CLAUSE):
                yield cut, min(cut + LONGEST_CLAUSE, end)
            start = end


def _between(found: Sequence[Located], start: int, end: int) -> tuple[Located, ...]:
    first, last = (bisect_left(found, edge, key=lambda each: each.start) for edge in (start, end))
    return tuple(found[first:last])


def _hazards(text: str, words: Vocabulary) -> Iterator[Sign]:
    """Frightened people write in bursts, so a hazard may span clauses."""
    for name, pattern in words.hazards.items():
        for match in pattern.finditer(text):
            yield Sign(Kind.HAZARD, *match.span(), words.named[name])


def _signs(said: str, offset: int, words: Vocabulary) -> Iterator[Sign]:
    for kind, patterns in words.matters.items():
        for name, pattern in patterns.items():
            if match := pattern.search(said):
                yield Sign(Kind(kind), offset + match.start(), offset + match.end(), words.named[name])
    for kind in (Kind.SYMPTOM, Kind.HINT):
        for match in words.cues[kind].finditer(said):
            yield Sign(kind, offset + match.start(), offset + match.end())
    for start, end, category in words.own_symptoms.find(said):
        implies = Thing(category, category) if category else None
        yield Sign(Kind.TROUBLE if implies else Kind.SYMPTOM, offset + start, offset + end, implies)


def _is_part_of_a_name(sign: Sign, things: Sequence[Found[Thing]]) -> bool:
    """The smoke of "smoke alarm"."""
    longer = (found for found in things if found.end - found.start > sign.end - sign.start)
    inside = any(found.start <= sign.start and sign.end <= found.end for found in longer)
    return inside and sign.kind not in (Kind.TOPIC, Kind.SERVICE)


def _is_part_of_a_trouble(found: Found[Thing], signs: Sequence[Sign]) -> bool:
    """The water of "standing water"."""
    spans = ((sign.start, sign.end) for sign in signs if sign.kind is Kind.TROUBLE)
    return found.meaning.is_everyday and any(
        start <= found.start and found.end <= end for start, end in spans
    )


def _is_close(sign: Sign, things: Sequence[Found[Thing]], words: Vocabulary) -> bool:
    reach = REACH[words.language]
    return any(sign.start - found.end <= reach and found.start - sign.end <= reach // 3 for found in things)


def _subject(sign: Sign, things: Sequence[Found[Thing]], earlier: Thing | None) -> Thing | None:
    """The thing before the sign, or else after it, or else the last one spoken of. A whole beats its part."""
    before = [found for found in things if found.start < sign.start]
    if before and before[0].meaning.is_personal and (len(before) == 1 or before[1].start - before[0].end < 2):
        return before[0].meaning  # "my car's window"
    near = [found.meaning for found in (*reversed(before), *things[len(before) :])]
    wholes = [thing for thing in near if not thing.is_part]
    solid = [thing for thing in wholes if not thing.is_personal and not thing.is_everyday]
    if solid or (wholes and not (before and wholes[0].is_personal and not before[0].meaning.is_personal)):
        return (solid or wholes)[0]
    if earlier and (not near or (earlier.is_personal and near[0].is_any_part)):
        return None if earlier.is_personal and sign.implies else earlier
    return next(iter(near), None)
