"""What a message does besides reporting: it cancels, corrects, agrees or asks how things stand."""

from dataclasses import replace

from tickets.intake.reader.clauses import Kind, Parse
from tickets.intake.reader.fragments import read_fragment
from tickets.intake.reader.matters import find_faults, names_in
from tickets.intake.reader.mentions import last_place
from tickets.intake.reader.weights import Learned
from tickets.intake.reader.withdrawals import read_withdrawal
from tickets.intake.reading import Act, Certainty, Reading
from tickets.intake.rules.places import is_enough

MOST_DENIALS = 3
# Where no phrase is known, the learned chance from which the wording alone shows the act.
BY_WORDING = {"withdraw": (0.7, Act.CANCEL), "agree": (0.6, Act.AGREE)}


def interpret(parse: Parse, reading: Reading, learned: Learned) -> Reading:
    """Fill in a reading from its message's words."""
    number = parse.words.cues["ticket_number"].search(parse.plain)
    reading = replace(
        reading,
        things=names_in(parse.clauses),
        addressed=bool(number) or parse.says("to_desk") or parse.says("about_a_report"),
        ticket_number=int("".join(filter(str.isdecimal, number[0]))) if number else None,
    )
    is_alarm = parse.shows(Kind.HAZARD)
    roles = reading.chances
    if not is_alarm:
        moves = parse.says("retract") and any(is_enough(mention.place) for mention in parse.mentions)
        if moves and not parse.says("fixed"):  # "scrap that, it's room 9"
            return _correction(parse, replace(reading, act=Act.CORRECT), learned)
        keeps_another = parse.says("keep") and len(reading.things) > 1
        is_resumed = parse.says("resume") and len(parse.clauses) < 3
        may_withdraw = (roles.withdraw + roles.idle >= 0.3 or keeps_another) and not is_resumed
        if may_withdraw and (withdrawal := read_withdrawal(parse, reading, learned)):
            return replace(withdrawal, detail=parse.description())
    reading = read_fragment(parse, reading)
    has_a_subject = reading.detail or any(not found.meaning.is_place for found in parse.things)
    faults = find_faults(parse, parse.clauses, learned) if has_a_subject else ()
    reading = replace(reading, faults=faults)
    if is_alarm:
        return replace(reading, act=Act.AGREE if parse.says("agree") else Act.NONE)
    reading = replace(reading, act=_act(parse, reading))
    if reading.act is Act.CORRECT:
        return _correction(parse, reading, learned)
    return replace(reading, faults=()) if reading.act is Act.CALL and not parse.things else reading


def _act(parse: Parse, reading: Reading) -> Act:
    firm, roles = reading.firm_faults, reading.chances
    if parse.says("resume"):
        return Act.RESUME
    is_a_new_report = firm and roles.report > roles.chase and not parse.says("reported_before")
    if parse.says("status") and not is_a_new_report:
        return Act.ASK_STATUS
    corrects = parse.says("correct") or any(mention.denied for mention in parse.mentions)
    if (corrects and roles.report < 0.6) or (parse.says("sorry") and parse.mentions and not firm):
        return Act.CORRECT
    for act in (Act.STILL_BROKEN, Act.SAME_AT_HOME, Act.AGREE):
        if parse.says(act.value) and (act is not Act.AGREE or roles.agree + roles.idle + roles.report > 0.3):
            return act
    if not firm and parse.says("call"):
        return Act.CALL
    if (parse.says("notice") or parse.says("advert")) and roles.idle > 0.5:
        return Act.DISMISS
    return next((act for role, (least, act) in BY_WORDING.items() if getattr(roles, role) >= least), Act.NONE)


def _correction(parse: Parse, reading: Reading, learned: Learned) -> Reading:
    """Tell the thing that is denied from the thing that is meant."""
    denials = [match.span() for match in parse.words.cues["not_that"].finditer(parse.plain)]
    things = parse.things
    wrong = {
        found.meaning.name for found in things if any(a <= found.start < b for a, b in denials[:MOST_DENIALS])
    }
    right = [found.meaning for found in things if found.meaning.name not in wrong]
    faults = tuple(fault for fault in reading.faults if right or fault.certainty > Certainty.GUESS)
    if wrong and right:
        kept = [clause for clause in parse.clauses if wrong.isdisjoint(names_in([clause]))]
        faults = find_faults(parse, kept, learned) or faults
    return replace(
        reading,
        faults=faults,
        place=last_place(parse.mentions),
        wrong_things=tuple(sorted(wrong)),
        detail=parse.description() if things else "",
    )
