"""How many matters a message raises, and the words and the place of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tickets.intake.place import ADDRESS, COMMON, Place, Relation
from tickets.intake.reader.clauses import Clause, Kind, Parse
from tickets.intake.reader.describing import describe
from tickets.intake.reader.judging import Tone, Verdict, judge
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.reading import Certainty, Fault, Intent, Scope
from tickets.intake.rules.places import completed, disagree, is_enough

MOST_MATTERS = 6
LOOKBACK = 8  # clauses, so that reading stays linear


@dataclass
class Matter:
    clauses: list[Clause]
    verdict: Verdict | None
    separate: bool = False


def find_faults(parse: Parse, clauses: Sequence[Clause]) -> tuple[Fault, ...]:
    named = any(clause.things or clause.signs for clause in clauses)
    if not (named or any(map(parse.says, ("complains", "aggrieved", "community", "orders", "enquires")))):
        return ()
    tone = Tone.of(parse)
    matters: list[Matter] = []
    for statement in _statements(parse, clauses):
        new = Matter(
            statement, judge(statement, parse, tone), parse.words.says("separate", _opening(statement))
        )
        if not matters or (len(matters) < MOST_MATTERS and _is_another(new, matters[-1], parse)):
            matters.append(new)
        else:
            matters[-1].clauses += statement
            matters[-1].verdict = max(matters[-1].verdict, new.verdict, key=_weight)
    verdicts = [(matter, judge(matter.clauses, parse, tone)) for matter in matters]
    return tuple(_fault(matter, verdict, parse) for matter, verdict in verdicts if verdict)


def _weight(verdict: Verdict | None) -> int:
    return verdict.certainty if verdict else 0


def _opening(statement: Sequence[Clause]) -> str:
    return "".join(clause.text for clause in statement[:2])


def _statements(parse: Parse, clauses: Sequence[Clause]) -> list[list[Clause]]:
    """Runs of clauses about one subject. A lone place or "also" goes with what follows it."""
    statements: list[list[Clause]] = [[]]
    for clause in clauses:
        current = statements[-1]
        if any(_has_subject(each) or each.signs for each in current[:LOOKBACK]) and (
            _has_subject(clause) or parse.words.says("separate", clause.text)
        ):
            leads = (
                len(current) > 1
                and _leads_on(current[-1], current[: min(len(current) - 1, LOOKBACK)])
                and not clause.opens_sentence
            )
            statements.append(
                [current.pop()] if leads and not parse.words.says("separate", clause.text) else []
            )
        statements[-1].append(clause)
    return statements


def _has_subject(clause: Clause) -> bool:
    return bool(clause.things) or any(sign.implies for sign in clause.signs)


def _leads_on(clause: Clause, earlier: Sequence[Clause]) -> bool:
    placed = any(is_enough(mention.place) for each in earlier for mention in each.mentions)
    return placed and bool(clause.mentions) and not clause.signs and not clause.things


def _is_another(new: Matter, old: Matter, parse: Parse) -> bool:
    if not new.verdict or not old.verdict or old.verdict.certainty is Certainty.GUESS:
        return False
    mine, theirs = new.verdict, old.verdict
    here, there = _place(new, mine), _place(old, theirs)
    if mine.things and here and there and is_enough(here) and is_enough(there) and disagree(here, there):
        vague = mine.certainty is Certainty.GUESS and here.is_home
        return here.relation is Relation.HERE and (
            new.separate or not (vague or mine.intent is Intent.COMPLAINT)
        )
    if new.separate:
        return mine.things[:1] != theirs.things[:1] and bool(mine.things or mine.certainty > Certainty.GUESS)
    if Certainty.SURE not in (mine.certainty, theirs.certainty) or theirs.emergency or mine.emergency:
        return False
    if mine.intent is not Intent.REPAIR or theirs.intent is not Intent.REPAIR:
        return False
    if parse.words.says("consequence", new.clauses[0].text) or parse.words.says(
        "cause_first", old.clauses[-1].text
    ):
        return False
    stated = all(_names_a_faulty_thing(matter) for matter in (new, old))
    if not stated or (mine.certainty < Certainty.SURE and not parse.words.says("too", new.clauses[0].text)):
        return False
    chief = mine.things[0]
    rivals = [thing for thing in theirs.things if chief.is_part or not thing.is_part] or theirs.things
    return not any(_are_related(chief, thing) for thing in rivals)


def _names_a_faulty_thing(matter: Matter) -> bool:
    signs = (sign for clause in matter.clauses for sign in clause.signs)
    things = matter.verdict.things if matter.verdict else ()
    firm = matter.verdict is not None and matter.verdict.certainty > Certainty.GUESS
    return (
        bool(things) and firm and any(sign.kind in (Kind.SYMPTOM, Kind.TROUBLE, Kind.HINT) for sign in signs)
    )


def _are_related(one: Thing, other: Thing) -> bool:
    loose = "any_part" in one.traits
    return loose or one.name == other.name or one.name in other.related or other.name in one.related


def _place(matter: Matter, verdict: Verdict) -> Place | None:
    return place_among((mention for clause in matter.clauses for mention in clause.mentions), verdict.intent)


def _fault(matter: Matter, verdict: Verdict, parse: Parse) -> Fault:
    place = _place(matter, verdict)
    scope = scope_of(verdict.things, place, "".join(clause.text for clause in matter.clauses), parse)
    return fault_about(
        verdict.things,
        Fault(
            verdict.intent,
            describe(parse, matter.clauses, keep_cause=verdict.intent is Intent.REPAIR),
            place=_filled(place, scope, verdict, parse),
            emergency=verdict.emergency,
            scope=scope,
            separate=matter.separate,
            certainty=verdict.certainty,
        ),
    )


def _filled(place: Place | None, scope: Scope, verdict: Verdict, parse: Parse) -> Place | None:
    """A matter without a place of its own is at the flat that the message gives elsewhere."""
    if is_enough(place, scope) or verdict.intent is not Intent.REPAIR or scope is Scope.SHARED:
        return place
    home = place_among(mention for mention in parse.mentions if mention.place.is_home)
    if not home or (place and place.has(*COMMON) and scope is not Scope.HOME):
        return place
    return completed(place, home.only(*ADDRESS) or home)


def scope_of(things: Sequence[Thing], place: Place | None, said: str, parse: Parse) -> Scope:
    scope = things[0].scope if things else Scope.ANY
    if scope is Scope.ANY and parse.words.says("at_home", said) and not (place and place.has(*COMMON)):
        return Scope.HOME
    return scope


def fault_about(things: Sequence[Thing], fault: Fault) -> Fault:
    """The fault with the category, the names and the relations of these things."""
    chief = [thing for thing in things[:1] if "any_part" not in thing.traits]
    related = (*(thing.name for thing in things), *(name for thing in chief for name in thing.related))
    return replace(
        fault,
        category=next((thing.category for thing in things if thing.category != "other"), "other"),
        things=tuple(thing.name for thing in chief),
        related=tuple(dict.fromkeys(related))[len(chief) :],
    )
