"""What a message does besides reporting: it cancels, corrects, agrees or asks how things stand."""

from collections.abc import Sequence
from dataclasses import replace

from tickets.intake.place import ADDRESS, COMMON, Place, Relation, Role
from tickets.intake.reader.clauses import Clause, Kind, Parse, without
from tickets.intake.reader.describing import describe
from tickets.intake.reader.matters import find_faults
from tickets.intake.reader.mentions import blanked, last_place, place_among
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.text import half_width
from tickets.intake.reading import Act, Certainty, Fault, Intent, Reading
from tickets.intake.rules.places import is_enough

FAULTY = (Kind.HAZARD, Kind.TROUBLE, Kind.SYMPTOM)
MOST_BESIDE_A_NUMBER = 10
MOST_STRAY_LETTERS = {"zh": 6, "en": 16}  # in a message that is still mainly a place


def interpret(parse: Parse, reading: Reading) -> Reading:
    """Fill in a reading from its message's words."""
    if _is_for_others(parse):
        return replace(reading, act=Act.DISMISS)
    number = parse.words.cues["ticket_number"].search(parse.plain)
    reading = replace(
        reading,
        things=_names(parse.clauses),
        addressed=bool(number) or parse.says("to_desk") or parse.says("about_a_report"),
        ticket_number=int("".join(filter(str.isdecimal, number[0]))) if number else None,
    )
    moves = parse.says("retract") and any(is_enough(mention.place) for mention in parse.mentions)
    if moves and not parse.says("fixed"):  # "scrap that, it's room 9"
        return _correction(parse, replace(reading, act=Act.CORRECT))
    if not _ends_in_danger(parse) and (withdrawal := _withdrawal(parse, reading)):
        return withdrawal
    faults = find_faults(parse, parse.clauses)
    act = _act(parse, faults)
    if act is Act.ASK_STATUS:
        return replace(reading, act=act, place=place_among(parse.mentions))
    if act is Act.CORRECT:
        return _correction(parse, replace(reading, act=act, faults=faults))
    if faults:
        return replace(reading, act=act, faults=faults)
    place = _lone_place(parse)
    aside = "" if place or act is not Act.NONE else _aside(parse)
    return replace(reading, act=act, place=place, detail=_detail(parse, reading, act), aside=aside)


def _is_for_others(parse: Parse) -> bool:
    """A notice, an advert, advice, or a favour asked of the neighbours."""
    if parse.says("rumour"):
        return True
    if parse.says("notice") or parse.says("advert"):
        personal = parse.says("first_person") and not parse.says("advert")
        urgent = _ends_in_danger(parse) and parse.says("urgent")
        return not (personal or urgent or parse.says("asks_desk") or parse.says("cancel"))
    if parse.says("advice") or parse.says("neighbourly"):
        urgent = _ends_in_danger(parse) and (bool(parse.mentions) or not parse.says("advice"))
        return not (parse.says("asks_desk") or urgent)
    return False


def _ends_in_danger(parse: Parse) -> bool:
    """A hazard that nothing after it calls off."""
    for clause in reversed(parse.clauses):
        if any(sign.kind is Kind.HAZARD for sign in clause.signs):
            return not _ends_it(clause, parse)
        if _ends_it(clause, parse):
            return False
    return False


def _names(clauses: Sequence[Clause]) -> tuple[str, ...]:
    things = [found.meaning for clause in clauses for found in clause.things]
    things += [sign.implies for clause in clauses for sign in clause.signs if sign.implies]
    return tuple(dict.fromkeys(thing.name for thing in things if "any_part" not in thing.traits))


def _withdrawal(parse: Parse, reading: Reading) -> Reading | None:
    """ "Never mind" or "it works now", with whatever else the message still reports."""
    words, clauses = parse.words, parse.clauses
    ends = [n for n, clause in enumerate(clauses) if _ends_it(clause, parse)]
    if not ends:
        return None
    later = clauses[ends[-1] + 1 :]
    turn = next((n for n, clause in enumerate(later) if words.says("contrast", clause.text)), len(later))
    ended, rest = clauses[: ends[-1] + 1 + turn], later[turn:]
    named = _names([clauses[n] for n in ends])
    cancels = parse.says("cancel")
    standing = [fault for fault in find_faults(parse, rest or later) if fault.certainty > Certainty.GUESS]
    if not cancels and (parse.says("relapse") or (standing and not named and not _names(ended))):
        return None
    if not cancels and _states_a_fault(rest) and set(_names(rest)) <= set(named):
        return None  # "it is fixed, but it still drips"
    if not cancels and parse.says("asks") and not rest and _states_a_fault(clauses):
        return None  # "it leaks, please get it fixed"
    faults = standing if rest else []
    if named and not cancels:
        earlier = find_faults(parse, clauses[: ends[0]])
        others = [fault for fault in earlier if set(named).isdisjoint((*fault.things, *fault.related))]
        faults += [fault for fault in others if fault.things and fault.certainty is Certainty.SURE]
    act = Act.CANCEL_ALL if parse.says("cancel_all") else Act.CANCEL if cancels else Act.FIXED
    meant = [clause for clause in ended if not words.says("keep", clause.text)]
    return replace(
        reading,
        act=act,
        faults=tuple(faults),
        things=named or _names(meant),
        place=place_among(mention for clause in meant for mention in clause.mentions),
    )


def _states_a_fault(clauses: Sequence[Clause]) -> bool:
    return any(sign.kind in FAULTY for clause in clauses for sign in clause.signs)


def _ends_it(clause: Clause, parse: Parse) -> bool:
    words = parse.words
    said = without("not_over", clause.text, words)
    return words.says("cancel", said) or (words.says("fixed", said) and not words.says("question", said))


def _act(parse: Parse, faults: Sequence[Fault]) -> Act:
    firm = [fault for fault in faults if fault.certainty > Certainty.GUESS]
    if any(fault.emergency for fault in faults):
        return Act.AGREE if parse.says("agree") else Act.NONE
    complains = any(fault.intent is Intent.COMPLAINT and fault.things for fault in firm)
    reports = firm and _states_a_fault(parse.clauses) and not parse.says("reported_before")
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
    wrong = {found.meaning.name for found in things if any(a <= found.start < b for a, b in denials[:3])}
    right = [found.meaning for found in things if found.meaning.name not in wrong]
    faults = reading.faults
    if wrong and right:
        kept = [clause for clause in parse.clauses if wrong.isdisjoint(_names([clause]))]
        faults = find_faults(parse, kept) or faults
    return replace(
        reading,
        faults=faults,
        place=last_place(parse.mentions),
        wrong_things=tuple(sorted(wrong)),
        detail=_whole(parse) if things and not faults else "",
    )


def _lone_place(parse: Parse) -> Place | None:
    stray = _letters_besides_places(parse) > MOST_STRAY_LETTERS[parse.words.language]
    place = place_among(parse.mentions) or (
        None if _letters_besides_places(parse) > 2 else last_place(parse.mentions)
    )
    if not place or place.relation is not Relation.HERE:
        return place
    if parse.says("chatty") or (place.bare and _letters_besides_places(parse) > MOST_BESIDE_A_NUMBER):
        return replace(place, relation=Relation.PASSING)
    if stray:
        return place if place.has(Role.ROOM) else replace(place, relation=Relation.PASSING)
    return _in_their_words(place, parse)


def _in_their_words(place: Place, parse: Parse) -> Place:
    """An answer that is nothing but an address keeps the words and numbers that the grammar does not know."""
    written = half_width(parse.text.written).strip(" .。")
    if written == place.text or redact(written) != written or not parse.says("only_address"):
        return place
    return replace(place, text=written, bare=False)


def _letters_besides_places(parse: Parse) -> int:
    rest = blanked(parse.plain, ((mention.start, mention.end) for mention in parse.mentions))
    return sum(map(str.isalpha, without("filler", rest, parse.words)))


def _detail(parse: Parse, reading: Reading, act: Act) -> str:
    """The message's words, if they could add to a report."""
    place = place_among(parse.mentions)
    if place and not place.has(*ADDRESS, *COMMON) and not parse.says("chatty"):
        return _whole(parse)  # "the one in the bedroom"
    if parse.says("chatty") or not _letters_besides_places(parse):
        return ""
    telling = any(clause.signs or clause.things for clause in parse.clauses) or parse.says("detail")
    return _whole(parse) if telling or reading.photos or act is Act.STILL_BROKEN else ""


def _aside(parse: Parse) -> str:
    """The message's words, unless they are plainly talk of another kind."""
    letters = sum(map(str.isalnum, without("small_talk", parse.plain, parse.words)))
    talk = any(map(parse.says, ("chatty", "question", "off_topic")))
    return "" if talk or letters <= MOST_STRAY_LETTERS[parse.words.language] // 2 else _whole(parse)


def _whole(parse: Parse) -> str:
    return describe(parse, parse.clauses)
