"""A location is never invented: a model's counts only if the sender's words bear it out.

The other sources (nickname, earlier ticket, default building) are the rules' to add, which mark the place as
assumed.
"""

import re
from collections.abc import Sequence

from common.text import folded
from tickets.intake.place import Place, Role
from tickets.intake.reader import BuiltinReader

LONGEST_LOCATION = 120
ONLY_FROM_WHERE_THEY_ARE = re.compile(
    r"\b(my|our|home|here|there|upstairs|downstairs|next door|outside|inside)\b"
    r"|我|家里|这[里儿边]|那[里儿边]|楼[上下]|隔壁"
)


def traced_place(
    reader: BuiltinReader, location: str, *, findable: bool, words: Sequence[str]
) -> Place | None:
    place = reader.place(location) if len(location) <= LONGEST_LOCATION else None
    if place is None:
        return None
    # The reader takes words that it does not know for a name, which "my place" is not.
    is_a_name = [(part.role, part.text) for part in place.parts] == [(Role.LANDMARK, location)]
    if is_a_name and (not findable or ONLY_FROM_WHERE_THEY_ARE.search(_plain(location))):
        return None
    if any(occurs(place.text, text) for text in words):
        return place
    said = {
        (part.role, part.value) for text in words if (found := reader.place(text)) for part in found.parts
    }
    borne_out = (
        (part.role, part.value) in said or any(occurs(part.text, text) for text in words)
        for part in place.parts
    )
    # Rebuilt from its parts, so that nothing between them gets through unchecked.
    return Place.of(place.parts) if all(borne_out) else None


def occurs(piece: str, text: str) -> bool:
    """As a whole: 201 is not in 1201, nor "gym" in "gymnastics"."""
    piece = _plain(piece).strip("- ")
    before = r"(?<!\d)" if piece[:1].isdigit() else r"(?<![a-z])" if piece[:1].isascii() else ""
    after = r"(?!\d)" if piece[-1:].isdigit() else r"(?![a-z])" if piece[-1:].isascii() else ""
    return bool(piece and re.search(before + re.escape(piece) + after, _plain(text)))


def _plain(text: str) -> str:
    return " ".join(folded(text).split())
