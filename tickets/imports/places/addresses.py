"""The places that a file or a pattern lists, before they meet the register."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tickets.intake.place import Role
from tickets.intake.reader.numerals import with_digits
from tickets.intake.register import is_code, key_of

MOST_PLACES = 100_000
# How a bare number is written out. These are the site's own names, so they follow the list's language.
CHINESE = {
    Role.AREA: "{}区",
    Role.BUILDING: "{}栋",
    Role.UNIT: "{}单元",
    Role.FLOOR: "{}层",
    Role.ROOM: "{}室",
}
ENGLISH = {
    Role.AREA: "Phase {}",
    Role.BUILDING: "Building {}",
    Role.UNIT: "Entrance {}",
    Role.FLOOR: "Floor {}",
    Role.ROOM: "Flat {}",
}
HOUSE = (
    r"(?:block|building|tower|bldg\.?) \w{1,4}\b|[^,\d]+ (?:house|court|hall|lodge|tower|block|building)\b"
)
NUMERALS = "一二三四五六七八九十"
NUMBERED_BUILDING = rf".*?[\dA-Za-z{NUMERALS}甲乙丙丁东西南北](?:号?[栋幢座#]|号楼)"
WRITTEN_OUT = [
    re.compile(rf"(?P<room>(?:flat|apt\.?|apartment|room|unit|suite) \w+),? (?P<building>{HOUSE})", re.I),
    re.compile(rf"(?P<building>{HOUSE})[, -]+(?P<room>.+)", re.I),
    re.compile(
        r"(?:(?P<area>.+?[期区苑园])[ -]*(?=.+(?:[栋幢座#]|号楼)))?"
        rf"(?:(?P<building>{NUMBERED_BUILDING}|[^\d{NUMERALS}]{{2,}}楼(?=\d))[ -]*)?"
        r"(?:(?P<unit>\w{1,3}?单元)[ -]*)?"
        rf"(?:(?P<floor>负?[\d{NUMERALS}]{{1,3}}[层楼])(?![道梯])[ -]*)?(?P<room>.+)"
    ),
]

Names = dict[Role, str]


class Address(NamedTuple):
    names: Names  # of the place and of all that it lies in, the widest first
    aliases: Mapping[Role, tuple[str, ...]]
    origin: str = ""  # its row, for a message


def style_of(language: str) -> dict[Role, str]:
    return CHINESE if language.startswith("zh") else ENGLISH


def dressed(names: Names, style: Mapping[Role, str]) -> Names:
    """In order, with "3" as 3栋 or Building 3, and without a floor that the flat's number already gives."""
    floor, flat = (key_of(names.get(role, "")) for role in (Role.FLOOR, Role.ROOM))
    is_needless = flat.startswith(floor) and (len(flat) > len(floor) + 1 or flat[len(floor) :].isalpha())
    return {
        role: style[role].format(name.removesuffix("#")) if role in style and _is_bare(name) else name
        for role in Role
        if (name := names.get(role)) and not (role is Role.FLOOR and is_needless)
    }


def _is_bare(name: str) -> bool:
    return is_code(with_digits(name).lower().removeprefix("-").removesuffix("#"))


def taken_apart(text: str) -> Names:
    """3栋2单元201 or "Flat 3, Maple House". What follows the wider parts stands as the room."""
    if re.fullmatch(f"{NUMBERED_BUILDING}|{HOUSE}", text, re.I) and not WRITTEN_OUT[0].match(text):
        return {Role.BUILDING: text}
    match = next(filter(None, (pattern.fullmatch(text) for pattern in WRITTEN_OUT)))
    return {Role(role): name for role, name in match.groupdict().items() if name}
