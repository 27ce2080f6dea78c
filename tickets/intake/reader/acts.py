"""What a message does besides reporting: it cancels, corrects, agrees or asks how things stand."""

from collections.abc import Sequence
from dataclasses import replace

from tickets.intake.reader.clauses import Parse
from tickets.intake.reader.describing import describe
from tickets.intake.reader.fragments import read_fragment
from tickets.intake.reader.matters import find_faults, names_in
from tickets.intake.reader.mentions import last_place, place_among
from tickets.intake.reader.withdrawals import ends_in_danger, read_withdrawal, states_a_fault
from tickets.intake.reading import Act, Certainty, Fault, Intent, Reading
from tickets.intake.rules.places import is_enough

MOST_DENIALS = 3


def interpret(parse: Parse, reading: Reading) -> Reading:
    """Fill in a reading from its message's words."""
    if _is_for_others(parse):
        return replace(reading, act=Act.DISMISS)
    number = parse.words.cues["ticket_number"].search(parse.plain)
    reading = replace(
        reading,
        things=names_in(parse.clauses),
        addressed=bool(number) or parse.says("to_desk") or parse.says("about_a_report"),
        ticket_number=int("".join(filter(str.isdecimal, number[0]))) if number else None,
    )
    moves = parse.says("retract") and any(is_enough(mention.place) for mention in parse.mentions)
    if moves and not parse.says("fixed"):  # "scrap that, it's room 9"
        return _correction(parse, replace(reading, act=Act.CORRECT))
    if withdrawal := read_withdrawal(parse, reading):
        return withdrawal
    faults = find_faults(parse, parse.clauses)
    act = _act(parse, faults)
    if act is Act.ASK_STATUS:
        return replace(reading, act=act, place=place_among(parse.mentions))
    if act is Act.CORRECT:
        return _correction(parse, replace(reading, act=act, faults=faults))
    if any(fault.things or act is not Act.CALL for fault in faults):
        return replace(reading, act=act, faults=faults)
    return read_fragment(parse, replace(reading, act=act))


def _is_for_others(parse: Parse) -> bool:
    """A notice, an advert, advice, or a favour asked of the neighbours."""
    if parse.says("rumour"):
        return True
    if parse.says("notice") or parse.says("advert"):
        personal = parse.says("first_person") and not parse.says("advert")
        urgent = ends_in_danger(parse) and parse.says("urgent") and not parse.says("advice")
        return not (personal or urgent or parse.says("asks_desk") or parse.says("cancel"))
    if parse.says("advice"):  # "careful, loose slab by the south gate" is a report too
        placed = any(is_enough(mention.place) for mention in parse.mentions)
        reports = (placed and states_a_fault(parse.clauses)) or (parse.mentions and ends_in_danger(parse))
        return not (reports or parse.says("asks_desk"))
    return parse.says("neighbourly") and not (parse.says("asks_desk") or ends_in_danger(parse))


def _act(parse: Parse, faults: Sequence[Fault]) -> Act:
    firm = [fault for fault in faults if fault.certainty > Certainty.GUESS]
    if any(fault.emergency for fault in faults):
        return Act.AGREE if parse.says("agree") else Act.NONE
    complains = any(fault.intent is Intent.COMPLAINT and fault.things for fault in firm)
    reports = firm and states_a_fault(parse.clauses) and not parse.says("reported_before")
    if parse.says("status") and not (reports or complains):
        return Act.ASK_STATUS
    if parse.says("correct") or any(mention.denied for mention in parse.mentions):
        return Act.CORRECT
    if parse.says("still_broken"):
        return Act.STILL_BROKEN
    if parse.says("same_at_home"):
        return Act.SAME_AT_HOME
    if parse.says("agree"):
        return Act.AGREE
    return Act.CALL if not firm and parse.says("call") else Act.NONE


def _correction(parse: Parse, reading: Reading) -> Reading:
    """Tell the thing that is denied from the thing that is meant."""
    denials = [match.span() for match in parse.words.cues["not_that"].finditer(parse.plain)]
    things = [found for clause in parse.clauses for found in clause.things]
    wrong = {
        found.meaning.name for found in things if any(a <= found.start < b for a, b in denials[:MOST_DENIALS])
    }
    right = [found.meaning for found in things if found.meaning.name not in wrong]
    faults = reading.faults
    if wrong and right:
        kept = [clause for clause in parse.clauses if wrong.isdisjoint(names_in([clause]))]
        faults = find_faults(parse, kept) or faults
    return replace(
        reading,
        faults=faults,
        place=last_place(parse.mentions),
        wrong_things=tuple(sorted(wrong)),
        detail=describe(parse, parse.clauses) if things and not faults else "",
    )
