"""How many matters a message raises, and the words and the place of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tickets.intake.place import ADDRESS, COMMON, Place, Relation
from tickets.intake.reader.clauses import Clause, Parse
from tickets.intake.reader.describing import describe
from tickets.intake.reader.evidence import FAULTY, Tone
from tickets.intake.reader.judging import Verdict, judge
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.reading import Certainty, Fault, Intent, Scope
from tickets.intake.rules.places import completed, disagree, is_enough

MOST_MATTERS = 6
SUBJECTLESS = ("complains", "aggrieved", "community", "orders", "enquires")  # cues that need no known thing


@dataclass
class Matter:
    clauses: list[Clause]
    verdict: Verdict | None
    separate: bool = False


def find_faults(parse: Parse, clauses: Sequence[Clause]) -> tuple[Fault, ...]:
    named = any(clause.things or clause.signs for clause in clauses)
    if not (named or any(map(parse.says, SUBJECTLESS))):
        return ()
    tone = Tone.of(parse)
    matters: list[Matter] = []
    for statement in _statements(clauses):
        new = Matter(statement, judge(statement, parse, tone), statement[0].says("separate"))
        if not matters or (len(matters) < MOST_MATTERS and _is_another(new, matters[-1])):
            matters.append(new)
        else:
            matters[-1].clauses += statement
            matters[-1].verdict = max(matters[-1].verdict, new.verdict, key=_weight)
    verdicts = [(matter, judge(matter.clauses, parse, tone)) for matter in matters]
    return tuple(
        _fault(matter, each, parse)
        for matter, verdict in verdicts
        if verdict
        for each in _one_a_thing(matter, verdict, parse)
    )


def _one_a_thing(matter: Matter, verdict: Verdict, parse: Parse) -> list[Verdict]:
    """Two faults where two things share a symptom: "the fridge and the oven are dead"."""
    found = [found for clause in matter.clauses for found in clause.things][:2]
    if len(found) < 2 or not _is_a_plain_repair(matter, verdict):
        return [verdict]
    things = [each.meaning for each in found]
    listed = parse.words.cues["and"].fullmatch(parse.plain, found[0].end, found[1].start)
    if not listed or things[0] == things[1] or any(thing.is_part or thing.is_personal for thing in things):
        return [verdict]
    return [replace(verdict, things=(thing,)) for thing in things]


def names_in(clauses: Sequence[Clause]) -> tuple[str, ...]:
    """What the clauses are about, by the names in words/things.yaml."""
    things = (thing for clause in clauses for thing in clause.subjects)
    return tuple(dict.fromkeys(thing.name for thing in things if not thing.is_any_part))


def _weight(verdict: Verdict | None) -> int:
    return verdict.certainty if verdict else 0


def _statements(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """Runs of clauses about one subject. A second place that stands alone goes with what follows it."""
    statements: list[list[Clause]] = [[]]
    has_subject = False
    for clause in clauses:
        if has_subject and clause.says("separate"):
            statements.append([])
            has_subject = False
        elif has_subject and clause.subjects:
            current = statements[-1]
            statements.append(
                [current.pop()] if not clause.opens_sentence and _ends_on_a_new_place(current) else []
            )
        statements[-1].append(clause)
        has_subject = has_subject or bool(clause.subjects or clause.signs)
    return statements


def _ends_on_a_new_place(statement: Sequence[Clause]) -> bool:
    *earlier, last = statement
    placed = any(is_enough(mention.place) for clause in earlier for mention in clause.mentions)
    return placed and bool(last.mentions) and not last.signs and not last.things


def _is_another(new: Matter, old: Matter) -> bool:
    mine, theirs = new.verdict, old.verdict
    if not mine or not theirs or theirs.certainty is Certainty.GUESS:
        return False
    here, there = _place(new, mine), _place(old, theirs)
    if mine.things and here and there and is_enough(here) and is_enough(there) and disagree(here, there):
        explains = mine.intent is Intent.COMPLAINT or (mine.certainty is Certainty.GUESS and here.is_home)
        return here.relation is Relation.HERE and (new.separate or not explains)
    if new.separate:
        return mine.things[:1] != theirs.things[:1] and bool(mine.things or mine.certainty > Certainty.GUESS)
    if not (_is_a_plain_repair(new, mine) and _is_a_plain_repair(old, theirs)):
        return False
    if new.clauses[0].says("consequence") or old.clauses[-1].says("cause_first"):
        return False
    if mine.certainty < Certainty.SURE and not (
        theirs.certainty is Certainty.SURE and new.clauses[0].says("too")
    ):
        return False
    chief = mine.things[0]
    rivals = [thing for thing in theirs.things if chief.is_part or not thing.is_part] or theirs.things
    return not any(_are_related(chief, thing) for thing in rivals)


def _is_a_plain_repair(matter: Matter, verdict: Verdict) -> bool:
    """A thing and what is wrong with it."""
    firm = verdict.intent is Intent.REPAIR and verdict.certainty > Certainty.GUESS and not verdict.emergency
    return firm and bool(verdict.things) and any(clause.shows(*FAULTY) for clause in matter.clauses)


def _are_related(one: Thing, other: Thing) -> bool:
    return one.is_any_part or one.name == other.name or one.name in other.related or other.name in one.related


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
    chief = [thing for thing in things[:1] if not thing.is_any_part]
    related = (*(thing.name for thing in things), *(name for thing in chief for name in thing.related))
    return replace(
        fault,
        category=next((thing.category for thing in things if thing.category != "other"), "other"),
        things=tuple(thing.name for thing in chief),
        related=tuple(dict.fromkeys(related))[len(chief) :],
    )
