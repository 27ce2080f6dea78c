"""Whether a message tells of a present danger. The check errs toward the alarm."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice

from tickets.intake.reader.clauses import Clause, Kind, Parse, Sign, without
from tickets.intake.reader.features import Features, features_of
from tickets.intake.reader.files import load
from tickets.intake.reader.mentions import blanked
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import Hazard, Roles

REACH = 100  # characters on either side of a hazard's word that are judged with it
MOST_JUDGED = 3
TERSE = {"zh": 6, "en": 20}  # characters, which give the score too little to go by
# The chance from which an exact phrase (True), or anything else, raises the alarm or a flag.
ALARM = {True: 0.3, False: 0.5}
FLAG = {True: 0.01, False: 0.08}
IDLE_WEIGHS = 0.3  # how far a message that reads as idle talk counts against the alarm

THINGS = {
    Hazard.GAS: "gas",
    Hazard.FIRE: "fire",
    Hazard.TRAPPED: "trapped",
    Hazard.INJURY: "injury",
    Hazard.ELECTRIC: "shock",
    Hazard.FALLING: "collapse",
    Hazard.FLOOD: "flood",
}
BY_THING = {thing: hazard for hazard, thing in THINGS.items()}


@dataclass(frozen=True)
class Named:
    hazard: Hazard
    start: int
    end: int
    is_exact: bool = False


@dataclass(frozen=True)
class Danger:
    named: Named
    is_real: bool  # or else it is for staff to judge


def thing_of(hazard: Hazard) -> str:
    return THINGS.get(hazard, "gas")


@cache
def _patterns(section: str) -> dict[Hazard, re.Pattern[str]]:
    return {Hazard(name): _compile(lines) for name, lines in load("hazards")[section].items()}


def _compile(lines: str) -> re.Pattern[str]:
    return re.compile("|".join(lines.splitlines()))


@lru_cache(maxsize=256)  # a message is searched on arrival, and again when it is read
def _found(section: str, text: str) -> tuple[Named, ...]:
    return tuple(
        Named(hazard, *match.span())
        for hazard, pattern in _patterns(section).items()
        for match in islice(pattern.finditer(text), MOST_JUDGED)
    )


def hazard_words(folded: str) -> tuple[Named, ...]:
    return _found("words", folded)


def foreign_hazard(text: str) -> Danger | None:
    text = text.lower()
    if not (named := _found("foreign", text)):
        return None
    return Danger(named[0], is_real=not _compile(load("hazards")["foreign_drills"]).search(text))


def named_in(parse: Parse) -> list[Named]:
    """The exact phrases first. Of gas, only the words tell carbon monoxide."""
    words = hazard_words(parse.plain)
    signs = (sign for sign in parse.signs if sign.kind is Kind.HAZARD)
    exact = [Named(BY_THING[sign.implies.name], sign.start, sign.end, True) for sign in signs if sign.implies]
    if any(each.hazard is Hazard.CARBON_MONOXIDE for each in words):
        exact = [
            replace(each, hazard=words[0].hazard) if each.hazard is Hazard.GAS else each for each in exact
        ]
    return [*exact, *words]


def clauses_near(parse: Parse, named: Named) -> Sequence[Clause]:
    first = bisect_right(parse.clauses, named.start - REACH, key=lambda each: each.end)
    last = bisect_left(parse.clauses, named.end + REACH, key=lambda each: each.start)
    return parse.clauses[first:last]


def with_findings(features: Features, named: Sequence[Named]) -> Features:
    found = {f"={'phrase' if each.is_exact else 'word'} of {each.hazard}" for each in named}
    return replace(features, findings=features.findings | found)


def danger_in(parse: Parse, roles: Roles, learned: Learned) -> Danger | None:
    """A long message is judged in parts, or a hazard would drown in the rest."""
    named = named_in(parse)
    if not named:
        if parse.clauses and _chance(features_of(parse, parse.clauses), roles, learned) >= FLAG[False] * 2:
            return Danger(Named(Hazard.OTHER, parse.clauses[0].start, parse.clauses[0].end), is_real=False)
        return None
    if _is_a_cry(parse):
        return Danger(named[0], is_real=True)
    parts = {_span(near): (each, near) for each in named[::-1] if (near := clauses_near(parse, each))}
    has_a_phrase = any(each.is_exact for each in named)
    is_terse = has_a_phrase and len(parse.plain) <= TERSE[parse.words.language]
    is_reported = has_a_phrase and roles.report >= 0.8
    is_now = not (parse.says("unreal") or parse.says("imagined"))
    is_pressing = is_terse or (is_now and (is_reported or parse.says("urgent")))
    judged = []
    for first, clauses in sorted(parts.values(), key=lambda part: not part[0].is_exact)[:MOST_JUDGED]:
        chance = _chance(with_findings(features_of(parse, clauses), named), roles, learned)
        if chance >= FLAG[first.is_exact]:
            judged.append(Danger(first, is_real=chance >= ALARM[first.is_exact] / (4 if is_pressing else 1)))
    return max(judged, key=lambda each: each.is_real, default=None)


def _span(clauses: Sequence[Clause]) -> tuple[int, int]:
    return clauses[0].start, clauses[-1].end


def _is_a_cry(parse: Parse) -> bool:
    """Nothing but "GAS!!!" or "着火", with at most a place."""
    if len(parse.plain) > REACH or not parse.says("cry"):
        return False
    places = ((each.start, each.end) for each in parse.mentions)
    rest = blanked(without("cry", parse.plain, parse.words), places)
    return not any(map(str.isalpha, rest)) and "?" not in rest


def _chance(features: Features, roles: Roles, learned: Learned) -> float:
    chances = learned.chances("emergency", features)
    talk = min(max(roles.idle, 0.05), 0.99)
    odds = chances["yes"] / max(chances["no"], 1e-9) * ((1 - talk) / talk) ** IDLE_WEIGHS
    return float(odds / (1 + odds))


def as_judged(parse: Parse, danger: Danger | None) -> Parse:
    """With a hazard's sign where the danger is real, and nowhere else."""
    real = danger.named if danger and danger.is_real else None

    def judged(clause: Clause) -> Clause:
        signs = [replace(each, kind=Kind.HINT) if each.kind is Kind.HAZARD else each for each in clause.signs]
        if real and clause.start <= real.start < clause.end:
            signs.append(Sign(Kind.HAZARD, real.start, real.end, parse.words.named[thing_of(real.hazard)]))
        return replace(clause, signs=tuple(signs))

    if (real and real.is_exact) or not (real or parse.shows(Kind.HAZARD)):
        return parse
    return replace(parse, clauses=tuple(map(judged, parse.clauses)))
