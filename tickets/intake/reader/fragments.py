"""A message with no fault of its own: a place, a detail, or just talk."""

from dataclasses import replace

from tickets.intake.place import ADDRESS, COMMON, Place, Relation, Role
from tickets.intake.reader.clauses import Parse, without
from tickets.intake.reader.describing import describe
from tickets.intake.reader.mentions import blanked, last_place, place_among
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.text import half_width
from tickets.intake.reading import Act, Reading

MOST_BESIDE_A_SMALL_NUMBER = 2  # letters, other than those of filler words
MOST_BESIDE_A_NUMBER = 10
MOST_BESIDE_A_PLACE = {"zh": 6, "en": 16}
FEWEST_IN_AN_ASIDE = {"zh": 4, "en": 9}


def read_fragment(parse: Parse, reading: Reading) -> Reading:
    place = _lone_place(parse)
    words = describe(parse, parse.clauses)
    if _is_a_detail(parse, reading, place):
        return replace(reading, place=place, detail=words)
    is_aside = not place and reading.act is Act.NONE and _could_add(parse)
    return replace(reading, place=place, aside=words if is_aside else "")


def _lone_place(parse: Parse) -> Place | None:
    if not parse.mentions:
        return None
    besides = _letters_besides_places(parse)
    place = place_among(parse.mentions)
    if not place and besides <= MOST_BESIDE_A_SMALL_NUMBER:
        place = last_place(parse.mentions)
    if not place or place.relation is not Relation.HERE:
        return place
    if parse.says("chatty") or (place.bare and besides > MOST_BESIDE_A_NUMBER):
        return replace(place, relation=Relation.PASSING)
    if besides > MOST_BESIDE_A_PLACE[parse.words.language]:
        return place if place.has(Role.ROOM) else replace(place, relation=Relation.PASSING)
    return _in_their_words(place, parse)


def _is_a_detail(parse: Parse, reading: Reading, place: Place | None) -> bool:
    if parse.says("chatty"):
        return False
    if place and not place.has(*ADDRESS, *COMMON):
        return True  # "the one in the bedroom"
    telling = any(clause.signs or clause.things for clause in parse.clauses) or parse.says("detail")
    return bool(
        (telling or reading.photos or reading.act is Act.STILL_BROKEN) and _letters_besides_places(parse)
    )


def _could_add(parse: Parse) -> bool:
    """Whether the words are more than small talk, and not plainly talk of another kind."""
    letters = sum(map(str.isalnum, without("small_talk", parse.plain, parse.words)))
    enough = letters >= FEWEST_IN_AN_ASIDE[parse.words.language]
    return enough and not any(map(parse.says, ("chatty", "question", "off_topic")))


def _in_their_words(place: Place, parse: Parse) -> Place:
    """An answer that is nothing but an address keeps the words and numbers that the grammar does not know."""
    written = half_width(parse.text.written).strip(" .。")
    if written == place.text or redact(written) != written or not parse.says("only_address"):
        return place
    return replace(place, text=written, bare=False)


def _letters_besides_places(parse: Parse) -> int:
    rest = blanked(parse.plain, ((mention.start, mention.end) for mention in parse.mentions))
    return sum(map(str.isalpha, without("filler", rest, parse.words)))
