"""How many matters a message raises, and the words and the place of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from tickets.intake.place import ADDRESS, COMMON, Place, Relation
from tickets.intake.reader.clauses import FAULTY, Clause, Parse
from tickets.intake.reader.features import features_of
from tickets.intake.reader.mentions import Mention, place_among
from tickets.intake.reader.titles import title_of
from tickets.intake.reader.verdicts import Verdict, judge
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import Certainty, Fault, Intent, Scope
from tickets.intake.rules.places import completed, disagree, is_enough

MOST_MATTERS = 6
MOST_MENTIONS = 12  # of places in one matter, which keeps the time linear
TERSE = {"zh": 10, "en": 42}  # characters of a clause that does no more than name a fault


@dataclass
class Matter:
    clauses: list[Clause]
    verdict: Verdict
    separate: bool = False


def find_faults(parse: Parse, clauses: Sequence[Clause], learned: Learned) -> tuple[Fault, ...]:
    """What the clauses report, if they are a report. Each plainly stated matter is a fault of its own."""
    matters: list[Matter] = []
    for statement in _statements(clauses) if clauses else ():
        new = Matter(statement, judge(statement), statement[0].says("separate"))
        if not matters or (len(matters) < MOST_MATTERS and _is_another(new, matters[-1])):
            matters.append(new)
        else:
            matters[-1].clauses += statement
            matters[-1].verdict = max(matters[-1].verdict, new.verdict, key=lambda each: each.certainty)
    return tuple(
        _fault(matter, verdict, parse)
        for matter in matters
        for verdict in _one_a_thing(matter, judge(matter.clauses, _intent(matter, parse, learned)), parse)
    )


def _intent(matter: Matter, parse: Parse, learned: Learned) -> Intent:
    chances = learned.chances("intent", features_of(parse, matter.clauses))
    intent = Intent(max(chances, key=chances.__getitem__))
    is_a_fitting = any(thing.scope is Scope.HOME for thing in matter.verdict.things[:1])
    is_a_grumble = intent is Intent.COMPLAINT and is_a_fitting
    if is_a_grumble and judge(matter.clauses, intent).certainty is Certainty.GUESS:
        return Intent.REPAIR  # it is about one's own radiator
    return intent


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
    """Most messages are about one matter, however many things they name."""
    mine, theirs = new.verdict, old.verdict
    if not (mine.things and theirs.things) or any(
        _are_related(mine.things[0], thing)
        for thing in theirs.things[:2]
        if thing is theirs.things[0] or not thing.is_part
    ):
        return mine.things[:1] == theirs.things[:1] and _is_elsewhere(new, old)
    if new.separate:
        return mine.certainty > Certainty.GUESS or _is_elsewhere(new, old)
    if not (_is_a_plain_repair(new, mine) and _is_a_plain_repair(old, theirs)):
        return False
    if new.clauses[0].says("consequence") or old.clauses[-1].says("cause_first"):
        return False
    is_a_list = len(old.clauses) <= 2 and all(
        _is_terse(clause) for clause in (old.clauses[-1], new.clauses[0])
    )
    is_plain = Certainty.SURE is mine.certainty is theirs.certainty and not mine.things[0].is_part
    return (is_plain and (is_a_list or _is_elsewhere(new, old))) or (is_a_list and new.clauses[0].says("too"))


def _is_terse(clause: Clause) -> bool:
    return clause.length_besides_places <= TERSE[clause.words.language]


def _is_elsewhere(new: Matter, old: Matter) -> bool:
    is_plain = new.verdict.intent is Intent.REPAIR and new.verdict.certainty is Certainty.SURE
    here = _place(new, new.verdict) if new.separate or is_plain else None
    if not (here and is_enough(here) and here.relation is Relation.HERE):
        return False
    there = _place(old, old.verdict)
    return bool(there and is_enough(there) and disagree(here, there))


def _is_a_plain_repair(matter: Matter, verdict: Verdict) -> bool:
    """A thing and what is wrong with it."""
    firm = verdict.intent is Intent.REPAIR and verdict.certainty > Certainty.GUESS and not verdict.emergency
    return firm and bool(verdict.things) and any(clause.shows(*FAULTY) for clause in matter.clauses)


def _are_related(one: Thing, other: Thing) -> bool:
    return one.is_any_part or one.name == other.name or one.name in other.related or other.name in one.related


def _place(matter: Matter, verdict: Verdict) -> Place | None:
    mentions = (_as_meant(mention, clause) for clause in matter.clauses for mention in clause.mentions)
    return _place_among(tuple(islice(mentions, MOST_MENTIONS)), verdict.intent)


_place_among = lru_cache(maxsize=8)(place_among)  # a long matter is asked again for each statement after it


def _as_meant(mention: Mention, clause: Clause) -> Mention:
    """A bare number amid other words is a place only if it opens its clause or follows "in"."""
    before = clause.text[: max(mention.start - clause.start, 0)]
    stands_out = not any(map(str.isalnum, before)) or clause.words.says("before_a_number", before)
    is_last = not any(map(str.isalnum, clause.text[mention.end - clause.start :]))
    is_meant = (
        not mention.place.bare
        or stands_out
        or (is_last and any(each.end <= mention.start for each in clause.signs))
    )
    return mention if is_meant else replace(mention, faint=True)


def _fault(matter: Matter, verdict: Verdict, parse: Parse) -> Fault:
    place = _place(matter, verdict)
    scope = scope_of(verdict.things, place, "".join(clause.text for clause in matter.clauses), parse)
    fault = Fault(
        verdict.intent,
        parse.description(matter.clauses),
        title=title_of(parse, matter.clauses, next(iter(verdict.things), None)),
        place=_filled(place, scope, verdict, parse),
        emergency=verdict.emergency,
        scope=scope,
        separate=matter.separate,
        certainty=verdict.certainty,
    )
    return fault_about(verdict.things, fault)


def _filled(place: Place | None, scope: Scope, verdict: Verdict, parse: Parse) -> Place | None:
    """A matter without a place of its own is at the flat that the message gives elsewhere."""
    if is_enough(place, scope) or verdict.intent is not Intent.REPAIR or scope is Scope.SHARED:
        return place
    home = place_among(
        _as_meant(each, clause) for clause in parse.clauses for each in clause.mentions if each.place.is_home
    )
    if not home or home.relation in (Relation.CAUSE, Relation.PASSING):
        return place
    if place and place.has(*COMMON) and scope is not Scope.HOME:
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
