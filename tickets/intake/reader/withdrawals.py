"""Taking a report back: "never mind", "it works now"."""

from collections.abc import Sequence
from dataclasses import replace

from tickets.intake.reader.clauses import Clause, Kind, Parse, without
from tickets.intake.reader.matters import find_faults, names_in
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.verdicts import judge
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import Act, Certainty, Intent, Reading
from tickets.intake.rules.faults import is_about


def read_withdrawal(parse: Parse, reading: Reading, learned: Learned) -> Reading | None:
    """The reading of a message that calls something off, with whatever else it still reports."""
    clauses = parse.clauses
    ends = [index for index, clause in enumerate(clauses) if _ends_it(clause)]
    if not ends:
        return None
    later = clauses[ends[-1] + 1 :]
    named = names_in([clauses[index] for index in ends])
    cancels = parse.says("cancel")
    but = next(
        (index for index, each in enumerate(later) if _moves_on(each, () if cancels else named)), len(later)
    )
    ended, rest = clauses[: ends[-1] + 1 + but], later[but:]
    if not cancels and _is_not_over(parse, named, ended, later, rest):
        return None
    faults = list(find_faults(parse, rest, learned)) if _is_firm(rest) else []
    if named and not cancels:  # "the tap drips, and the light is fixed"
        earlier = find_faults(parse, clauses[: ends[0]], learned)
        faults += [each for each in earlier if each.certainty is Certainty.SURE and not is_about(each, named)]
    meant = [clause for clause in ended if not clause.says("keep")]
    return replace(
        reading,
        act=Act.CANCEL_ALL if parse.says("cancel_all") else Act.CANCEL if cancels else Act.FIXED,
        faults=tuple(faults),
        things=named or names_in(meant),
        place=place_among(mention for clause in meant for mention in clause.mentions),
    )


def _states_a_fault(clauses: Sequence[Clause]) -> bool:
    return any(clause.shows(Kind.HAZARD, Kind.TROUBLE, Kind.SYMPTOM) for clause in clauses)


def _ends_it(clause: Clause) -> bool:
    words = clause.words
    said = without("not_over", clause.text, words)
    return words.says("cancel", said) or (words.says("fixed", said) and not words.says("question", said))


def _moves_on(clause: Clause, fixed: Sequence[str]) -> bool:
    """Whether a clause turns from what is over to what is not."""
    faulty = [sign.subject for sign in clause.signs if sign.kind is Kind.SYMPTOM and sign.subject]
    other = any(not thing.is_part and {thing.name, *thing.related}.isdisjoint(fixed) for thing in faulty)
    return clause.says("contrast") or bool(fixed and other and clause.opens_sentence)


def _is_not_over(
    parse: Parse,
    named: Sequence[str],
    ended: Sequence[Clause],
    later: Sequence[Clause],
    rest: Sequence[Clause],
) -> bool:
    """Whether a message that speaks of a fix reports the fault all the same."""
    if parse.says("relapse") or (not names_in(ended) and _is_firm(rest or later)):
        return True
    if rest:  # "it is fixed, but it still drips"
        return _states_a_fault(rest) and set(names_in(rest)) <= set(named)
    return parse.says("asks") and _states_a_fault(parse.clauses)  # "it leaks, please get it fixed"


def _is_firm(clauses: Sequence[Clause]) -> bool:
    return judge(clauses, Intent.REPAIR).certainty is Certainty.SURE
