"""The places that a file or a pattern lists, before they meet the register."""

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

Names = dict[Role, str]


class Address(NamedTuple):
    names: Names  # of the place and of all that it lies in, the widest first
    aliases: Mapping[Role, tuple[str, ...]]
    origin: str = ""  # its row, for a message


def style_of(language: str) -> dict[Role, str]:
    return CHINESE if language.startswith("zh") else ENGLISH


def full_names(names: Names, style: Mapping[Role, str]) -> Names:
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
