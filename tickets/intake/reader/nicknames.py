"""The flat in a nickname. Any number there is likely to be one, so the grammar may be bolder."""

import re
from dataclasses import replace
from functools import lru_cache

from tickets.intake.place import ADDRESS, WIDE, Part, Place, Relation, Role
from tickets.intake.reader.clauses import parse
from tickets.intake.reader.mentions import place_among
from tickets.intake.reader.numerals import plain_number
from tickets.intake.reader.site import SiteWords
from tickets.intake.reader.vocabulary import vocabularies

# A building's name and a number, apart from the person's name: "竹502 吴老师", "Ann (Cedar 4)".
NAMED = re.compile(
    r"(?:^|(?<= ))(?P<zh>[一-鿿]{1,3})(?P<door>\d{1,4}号?)(?= |$)"
    r"|\((?P<en>[A-Z][a-z]{2,}) (?P<flat>\d{1,4})\)"
)
# A house in a street: "Walt 204 Larkspur".
STREET = re.compile(r"(?<=[a-z] |\s\()\d{1,4} [A-Z][a-z]{2,}(?: [A-Z][a-z]{1,7})?(?=\)?$)")
SMALL = re.compile(
    r"(?:^|(?<=[ (]))(?:[A-Z]\d{1,3}|\d{1,2}[A-Z]|\d{1,2}\.\d{1,2}|\d{1,2}号|(?<=[a-z] )\d{1,2}$)(?=[ )]|$)"
)


@lru_cache(maxsize=4096)  # each message comes with its sender's nickname
def flat_in(nickname: str, site: SiteWords) -> Place | None:
    marked = f"~ {nickname}"  # so that "Anna 27" is not read as an address
    parsed = parse(marked, *vocabularies(marked, site))
    written = parsed.text.written.removeprefix("~ ")
    place = place_among(each for each in parsed.mentions if each.place.has(*ADDRESS))
    if parsed.says("no_flat"):
        return None
    if (not place or place.bare) and " " in written.strip() and (named := NAMED.search(written)):
        name, number = filter(None, named.groups())
        return Place.of(
            [Part(Role.BUILDING, name.lower(), name), Part(Role.ROOM, plain_number(number), number)]
        )
    if (not place or place.bare) and (street := STREET.search(written)):
        return Place.of([Part(Role.ROOM, street[0].lower(), street[0])])
    if not place and (small := SMALL.search(written)):
        return Place.of([Part(Role.ROOM, plain_number(small[0]), small[0])])
    flat = place.only(*ADDRESS) if place and place.has(Role.ROOM, *WIDE) else None
    return replace(flat, relation=Relation.HERE) if flat else None
