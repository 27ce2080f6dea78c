"""What a message adds to a report that is already there: a place, or more words."""

from dataclasses import replace

from tickets.intake.place import ADDRESS, COMMON, Place, Relation, Role
from tickets.intake.reader.clauses import Parse, without
from tickets.intake.reader.mentions import blanked, last_place, place_among
from tickets.intake.reader.privacy import HIDDEN
from tickets.intake.reader.text import half_width
from tickets.intake.reading import Reading

MOST_BESIDE_A_SMALL_NUMBER = 2  # letters, other than those of filler words
MOST_BESIDE_A_NUMBER = 10
MOST_BESIDE_A_PLACE = {"zh": 6, "en": 16}


def read_fragment(parse: Parse, reading: Reading) -> Reading:
    """Words that are nothing but a place or small talk are no detail, and no fault either."""
    letters = _letters_besides_places(parse)
    place = _lone_place(parse, letters) if parse.mentions else None
    is_room = place and not place.has(*ADDRESS, *COMMON)  # "the one in the bedroom"
    has_words = is_room or letters > (MOST_BESIDE_A_SMALL_NUMBER if place else 0)
    if has_words or parse.signs:
        return replace(reading, place=place, detail=parse.description())
    return replace(reading, place=place)


def _lone_place(parse: Parse, besides: int) -> Place | None:
    homes = [
        each
        for each in parse.mentions
        if each.place.is_home
        and not (each.faint or (each.place.bare and each.place.relation is Relation.HERE))
    ]
    inside = (each for each in parse.mentions if not (homes and each.place.has(Role.LANDMARK, Role.SPOT)))
    place = place_among(inside)  # "she's in the lab, we're in 212"
    if not place and besides <= MOST_BESIDE_A_SMALL_NUMBER:
        place = last_place(parse.mentions)
    if not place or place.relation is not Relation.HERE:
        return place
    if parse.says("chatty") or (place.bare and besides > MOST_BESIDE_A_NUMBER):
        return replace(place, relation=Relation.PASSING)
    if besides > MOST_BESIDE_A_PLACE[parse.words.language]:
        return place if place.has(Role.ROOM) else replace(place, relation=Relation.PASSING)
    return _in_their_words(place, parse)


def _in_their_words(place: Place, parse: Parse) -> Place:
    """An answer that is nothing but an address keeps the words and numbers that the grammar does not know."""
    written = half_width(parse.text.written).strip(" .。")
    is_all_read = parse.plain == parse.text.folded and HIDDEN not in written
    if written == place.text or not is_all_read or not parse.says("only_address"):
        return place
    return replace(place, text=written, bare=False)


def _letters_besides_places(parse: Parse) -> int:
    rest = blanked(parse.plain, ((mention.start, mention.end) for mention in parse.mentions))
    return sum(map(str.isalpha, without("filler", rest, parse.words)))
