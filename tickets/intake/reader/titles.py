"""What is wrong, in a few of the sender's words. A group may hear it, so it holds no address and no aside."""

import re
from collections.abc import Sequence

from tickets.intake.reader.clauses import LOOSE_ENDS, Clause, Kind, Parse
from tickets.intake.reader.mentions import NEARBY, Mention
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.vocabulary import Thing

LONGEST = {"en": 60, "zh": 24}
LEAD = {"en": 16, "zh": 4}  # characters before the first telling word that may stay
SPACES = re.compile(r" +(?=[ ,.;!?，。])|\(\)|（）")
WEIGHTS = {Kind.HAZARD: 8, Kind.TROUBLE: 3, Kind.SYMPTOM: 3, Kind.NUISANCE: 2, Kind.SERVICE: 2, Kind.TOPIC: 2}


def title_of(parse: Parse, clauses: Sequence[Clause], chief: Thing | None) -> str:
    if telling := [each for each in clauses if each.things or each.signs]:
        best = max(telling, key=lambda clause: _weight(clause, chief))
    else:
        best = max(clauses, key=lambda clause: clause.length_besides_places)
    chosen, at = [best], clauses.index(best)
    if not best.subjects and at and clauses[at - 1].things:  # "the balcony door, it won't lock"
        chosen.insert(0, clauses[at - 1])
    elif not best.signs and (later := next((each for each in clauses[at + 1 : at + 3] if each.signs), None)):
        chosen.append(later)
    words = SPACES.sub("", "".join(_without_address(parse, each, each is chosen[0]) for each in chosen))
    opening = parse.words.cues["title_opening"].match(words.lower())
    rest = words[opening.end() :] if opening else words
    return shortened(redact(rest if any(map(str.isalpha, rest)) else words), parse.words.language)


def shortened(words: str, language: str) -> str:
    words = " ".join(words.split()).strip(f"{LOOSE_ENDS}.。!！?？~")
    longest = LONGEST.get(language, LONGEST["en"])
    if len(words) > longest:
        words = words[: longest - 1]
        words = (words if language == "zh" else words.rsplit(" ", 1)[0]).rstrip(LOOSE_ENDS) + "…"
    return words[:1].upper() + words[1:]


def _weight(clause: Clause, chief: Thing | None) -> int:
    shown = max((WEIGHTS.get(sign.kind, 1) for sign in clause.signs), default=0)
    return shown + 3 * (chief in clause.subjects)


def _without_address(parse: Parse, clause: Clause, is_first: bool) -> str:
    position, end = _start(parse, clause) if is_first else clause.start, _end(parse, clause)
    pieces = []
    for mention in clause.mentions:
        for span in () if mention.faint else mention.addresses:
            has_more = span[0] == mention.start and _goes_straight_on(parse, mention)
            left, right = _with_its_joints(*span, clause, parse, keep_before=has_more)
            pieces.append(parse.text.as_written(position, min(max(position, left), max(position, end))))
            position = max(position, right)
    return "".join([*pieces, parse.text.as_written(position, max(position, end))])


def _goes_straight_on(parse: Parse, mention: Mention) -> bool:
    """The "in the" of "gas in the Tower A lobby" is still needed for the lobby."""
    rest = parse.plain[mention.addresses[-1][1] : mention.end].lstrip()
    return any(found.start == 0 for found in parse.words.places.find(rest))


def _start(parse: Parse, clause: Clause) -> int:
    """Past greetings and asking: "hi, just to say that the…"."""
    first = min(
        [each.start for each in clause.things] + [each.start for each in clause.signs], default=clause.start
    )
    if first - clause.start > LEAD[parse.words.language]:
        places = (each.start for each in clause.mentions if 0 < first - each.end + 1 <= 2)
        negation = parse.words.cues["title_lead"].search(parse.plain[clause.start : first])
        return min([first, *places, *([clause.start + negation.start()] if negation else [])])
    return clause.start


def _end(parse: Parse, clause: Clause) -> int:
    """Before what the sender goes on to say of themselves: "…we're out until six"."""
    last = max(
        [each.end for each in clause.things[:1]] + [each.end for each in clause.signs[:1]], default=clause.end
    )
    aside = parse.words.cues["title_aside"].search(parse.plain, min(last, clause.end), clause.end)
    return aside.start() if aside else clause.end


def _with_its_joints(
    start: int, end: int, clause: Clause, parse: Parse, *, keep_before: bool
) -> tuple[int, int]:
    """Widen an address to the words that tie it to the sentence: "in flat 5", 3-201的."""
    cues = parse.words.cues
    before = not keep_before and cues["before_address"].search(
        parse.plain[max(clause.start, start - NEARBY) : start]
    )
    after = cues["after_address"].match(parse.plain, end, max(end, clause.end))
    return start - (len(before[0]) if before else 0), min(after.end() if after else end, clause.end)
