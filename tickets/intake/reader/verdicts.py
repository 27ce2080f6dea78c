"""What a run of clauses would report: the things concerned, and how plainly something is wrong with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tickets.intake.reader.clauses import FAULTY, Clause, Kind, Parse, Sign
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.reading import Certainty, Intent

SIGNS_OF = {
    Intent.COMPLAINT: (Kind.NUISANCE,),
    Intent.REQUEST: (Kind.SERVICE,),
    Intent.INQUIRY: (Kind.TOPIC, Kind.SERVICE),
}


@dataclass(frozen=True)
class Verdict:
    intent: Intent
    certainty: Certainty
    things: tuple[Thing, ...] = ()  # the chief one first
    emergency: bool = False


def judge(clauses: Sequence[Clause], intent: Intent | None = None) -> Verdict:
    """Without an intent, it takes the one that the clauses show most plainly."""
    signs = [sign for clause in clauses for sign in clause.signs]
    named = [found.meaning for clause in clauses for found in clause.things if not found.meaning.is_personal]
    if hazards := _implied(signs, Kind.HAZARD):
        return Verdict(Intent.REPAIR, Certainty.SURE, _ranked([*hazards, *named]), emergency=True)
    verdicts = (
        _repair(signs, named) if each is Intent.REPAIR else _other(each, signs, named)
        for each in ([intent] if intent else [Intent.REPAIR, *SIGNS_OF])
    )
    return max(verdicts, key=lambda verdict: verdict.certainty)


def names_the_premises(parse: Parse) -> bool:
    """By more than an everyday word, or by one that something is plainly wrong with."""
    for clause in parse.clauses:
        ours = [thing for thing in clause.subjects if not thing.is_personal]
        if any(not thing.is_everyday for thing in ours) or (
            ours and clause.shows(Kind.TROUBLE, Kind.SYMPTOM)
        ):
            return True
    return parse.says("premises") or parse.says("complains")


def _repair(all_signs: Sequence[Sign], named: Sequence[Thing]) -> Verdict:
    signs = [
        sign for sign in all_signs if sign.kind in FAULTY and not (sign.subject and sign.subject.is_personal)
    ]
    signs.sort(key=lambda sign: sign.kind is Kind.HINT)
    subjects = [sign.subject for sign in signs if sign.subject and sign.subject in named]
    things = _ranked([*subjects, *named, *_implied(signs, *FAULTY), *_implied(all_signs, Kind.PLEA)])
    kinds = {sign.kind for sign in signs}
    if Kind.TROUBLE in kinds or (Kind.SYMPTOM in kinds and things):
        certainty = Certainty.LIKELY if all(thing.is_part for thing in things) else Certainty.SURE
    else:
        is_hinted = any(sign.close for sign in signs) and not all(thing.is_everyday for thing in things)
        certainty = Certainty.LIKELY if is_hinted or Kind.SYMPTOM in kinds else Certainty.GUESS
    return Verdict(Intent.REPAIR, certainty, things or _ranked(_implied(all_signs, *Kind)))


def _other(intent: Intent, signs: Sequence[Sign], named: Sequence[Thing]) -> Verdict:
    own = _ranked(_implied(signs, *SIGNS_OF[intent]))
    if not own:
        return Verdict(intent, Certainty.GUESS, _ranked([*_implied(signs, *Kind), *named]))
    certainty = Certainty.LIKELY if all(thing.is_everyday for thing in own) else Certainty.SURE
    return Verdict(intent, certainty, (*own, *(thing for thing in _ranked(named) if thing not in own)))


def _implied(signs: Iterable[Sign], *kinds: Kind) -> list[Thing]:
    return [sign.implies for sign in signs if sign.implies and sign.kind in kinds]


def _ranked(things: Iterable[Thing]) -> tuple[Thing, ...]:
    return tuple(sorted(dict.fromkeys(things), key=lambda thing: (thing.is_part, thing.is_any_part)))
