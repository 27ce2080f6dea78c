"""A report in the sender's own words, less its address.

The address is the ticket's place. Left in the description it would outlive a correction, pass to a
neighbour who says "mine too", and name the flat that a complaint accuses.
"""

import re
from collections.abc import Iterator, Sequence

from tickets.intake.place import Relation
from tickets.intake.reader.clauses import Clause, Parse, without
from tickets.intake.reader.mentions import NEARBY, Mention, blanked
from tickets.intake.reader.privacy import redact

LOOSE_ENDS = " \n,，、;；:：-"
SPACES = re.compile(r" +(?=[ ,.;!?，。])|\(\)|（）")


def describe(parse: Parse, clauses: Sequence[Clause], *, keep_cause: bool = True) -> str:
    """`keep_cause` leaves in the 402 of "it leaks from 402", which the crew needs."""
    pieces = (piece for clause in clauses for piece in _pieces(clause, parse, keep_cause))
    return redact(SPACES.sub("", "".join(pieces)).strip(LOOSE_ENDS))


def _pieces(clause: Clause, parse: Parse, keep_cause: bool) -> Iterator[str]:
    cuts = [
        (start, end)
        if _leaves_a_place(mention, start, clause, parse)
        else _with_its_joints(start, end, clause, parse)
        for mention in clause.mentions
        if not mention.faint and not (keep_cause and mention.place.relation is Relation.CAUSE)
        for start, end in mention.addresses
    ]
    if cuts and not clause.things and not clause.signs:
        rest = blanked(clause.text, ((start - clause.start, end - clause.start) for start, end in cuts))
        if not any(map(str.isalpha, without("filler", rest, parse.words))):
            return  # "I'm in 302,"
    position = clause.start
    for start, end in cuts:
        yield parse.text.as_written(position, max(position, start))
        position = max(position, end)
    yield parse.text.as_written(position, clause.end)


def _leaves_a_place(mention: Mention, start: int, clause: Clause, parse: Parse) -> bool:
    """The "in the" of "gas in the Tower A lobby" is still needed for the lobby."""
    if parse.words.language != "en" or start != mention.start:
        return False
    rest = parse.plain[mention.addresses[-1][1] : mention.end].lstrip()
    follows_at_once = any(found.start == 0 for found in parse.words.places.find(rest))
    return follows_at_once and not any(map(str.isalnum, parse.plain[mention.end : clause.end]))


def _with_its_joints(start: int, end: int, clause: Clause, parse: Parse) -> tuple[int, int]:
    """Widen an address to the words that tie it to the sentence: "in flat 5", 3-201的."""
    before = parse.words.cues["before_address"].search(parse.plain[max(clause.start, start - NEARBY) : start])
    after = parse.words.cues["after_address"].match(parse.plain, end, max(end, clause.end))
    return start - (len(before[0]) if before else 0), min(after.end() if after else end, clause.end)
