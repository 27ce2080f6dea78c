"""What the learned weights see of a message: its wording, and what the vocabulary found in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from math import sqrt

from tickets.intake.reader.clauses import Clause, Parse
from tickets.intake.reader.mentions import Mention
from tickets.intake.reader.vocabulary import Thing

TOKEN = re.compile(r"[a-z]+|\d+|\S")
DIGIT = re.compile(r"\d")
WORDING_WEIGHT = 4.0
TERSE = 8  # words, once each known phrase counts as one
DOUBTS = ("unreal", "imagined", "fixed", "chatty", "advice", "advert", "question", "off_topic", "belonging")
CUES = (
    *("asks", "asks_desk", "to_desk", "question", "notice", "advert", "advice", "neighbourly", "urgent"),
    *("cancel", "fixed", "status", "still_broken", "correct", "agree", "same_at_home", "call"),
    *("chatty", "gossip", "off_topic", "unreal", "premises", "complains", "blames", "annoyed", "wants"),
    *("asks_how", "asks_when", "aggrieved", "orders", "enquires", "community", "adverse", "detail"),
    *("for_real", "imagined", "rumour", "reported_before"),
)


@dataclass(frozen=True)
class Features:
    wording: set[str]
    findings: set[str]  # each begins with "=", and means the same in every language

    @property
    def share(self) -> float:
        """What each piece of the wording counts for, so that a long text is no surer than a short one."""
        return WORDING_WEIGHT / sqrt(len(self.wording) + 8)


def features_of(parse: Parse, clauses: Sequence[Clause]) -> Features:
    if len(clauses) == len(parse.clauses):
        return _of_the_whole(parse)
    return _features(parse, clauses, partial(parse.words.says, text="".join(each.text for each in clauses)))


@lru_cache(maxsize=4)  # most messages are about one matter, whose intent goes by the same features
def _of_the_whole(parse: Parse) -> Features:
    return _features(parse, parse.clauses, parse.says)


def _features(parse: Parse, clauses: Sequence[Clause], says: Callable[[str], bool]) -> Features:
    said = " ".join(parse.text.folded[clause.start : clause.end] for clause in clauses)
    outline = [token for clause in clauses for token in _outline(clause)]
    wording = {*wording_of(said), *(pair for pair in _pairs(outline) if "<" in pair)}
    findings = {f"length {len(outline).bit_length()}", *_findings(clauses)}
    findings.update(filter(says, CUES))
    if len(outline) <= TERSE and findings.isdisjoint(DOUBTS):
        findings.update([f"terse {each}" for each in findings if each.startswith(("troubles", "symptom by"))])
        if any(each.startswith(("terse troubles", "terse symptom by t")) for each in findings):
            findings.add("terse fault")
    return Features(wording, {f"={finding}" for finding in findings})


def wording_of(folded: str) -> Iterator[str]:
    """Words and Chinese characters alone and in pairs, and the runs of four letters within a word."""
    tokens = TOKEN.findall(DIGIT.sub("0", folded))
    yield from tokens
    yield from _pairs(tokens)
    for word in tokens:
        if len(word) > 3:
            marked = f"_{word}_"
            yield from (f"~{marked[start : start + 4]}" for start in range(len(word) - 1))


def _pairs(tokens: Sequence[str]) -> Iterator[str]:
    return map(" ".join, pairwise(["^^", *tokens, "$$"]))


def _outline(clause: Clause) -> Iterator[str]:
    """The clause with its known words replaced by their kind: "my <thing> is <symptom>"."""
    spans = [
        *((found.start, found.end, _kind(found.meaning)) for found in clause.things),
        *((sign.start, sign.end, sign.kind.value) for sign in clause.signs),
        *((mention.start, mention.end, _form(mention)) for mention in clause.mentions),
    ]
    position = 0
    for start, end, kind in sorted(spans):
        yield from TOKEN.findall(clause.text[position : start - clause.start])
        yield f"<{kind}>"
        position = max(position, end - clause.start)
    yield from TOKEN.findall(clause.text[position:])


def _findings(clauses: Sequence[Clause]) -> Iterator[str]:
    places = {_form(mention) for clause in clauses for mention in clause.mentions}
    yield from places
    for clause in clauses:
        yield from (_kind(found.meaning) for found in clause.things)
        for sign in clause.signs:
            yield sign.kind
            yield from (f"{sign.kind} at {place}" for place in places)
            if sign.subject:
                yield f"{sign.kind} {'by' if sign.close else 'of'} {_kind(sign.subject)}"
            if sign.implies:
                yield f"{sign.kind} {sign.implies.name}"


def _kind(thing: Thing) -> str:
    if thing.is_personal:
        return "belonging"
    return "everyday" if thing.is_everyday else "part" if thing.is_part else "thing"


def _form(mention: Mention) -> str:
    if mention.faint or mention.place.bare:
        return "number"
    return "address" if any(map(str.isdigit, mention.place.text)) else "place"
