"""A building list from a pattern: buildings × entrances × floors × flats."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tickets.imports.places.addresses import MOST_PLACES, Address, full_names
from tickets.imports.places.cells import checked, text_of
from tickets.intake.place import Role
from tickets.intake.register.entries import on_floor
from tickets.models.places import split_aliases

RANGE = re.compile(r"(\D*?)(\d{1,5}|[A-Za-z]) ?[-~到至] ?\1?(\d{1,5}|[A-Za-z])((?:[^\x00-\x7f].*)?)")


def expand(text: str) -> list[str]:
    """ "1-3, 5" is 1, 2, 3 and 5. So work "A-C", "Tower A-C" and 东1-3栋."""
    names: list[str] = []
    for item in split_aliases(text_of(text)):
        try:
            names += _range(*span.groups()) if (span := RANGE.fullmatch(checked(item))) else [item]
        except ValidationError as fix:
            raise ValidationError(f"{item}: {fix.message}") from None
    return list(dict.fromkeys(names))


def _range(before: str, first: str, last: str, after: str) -> list[str]:
    steps = []
    if first.isdecimal() and last.isdecimal():
        steps = [str(number).zfill(len(first)) for number in range(int(first), int(last) + 1)]
    elif first.isalpha() and last.isalpha():
        steps = [chr(code) for code in range(ord(first.upper()), ord(last.upper()) + 1)]
    if not steps:
        raise ValidationError(_("A range goes upwards, such as 1-6 or A-D."))
    return [f"{before}{step}{after}" for step in steps]


def generate(
    *,
    buildings: Sequence[str],
    units: Sequence[str] = (),
    floors: Sequence[str] = (),
    flats: Sequence[str] = (),
    shared: Sequence[str] = (),
    style: Mapping[Role, str],
) -> list[Address]:
    """Flat 2 on floor 11 is 1102, and flat B is 11B. `shared` are in every building."""
    if floors and not flats:
        raise ValidationError(_("Say which flats each floor has, such as 1-4."))
    if not all(floor.isascii() and floor.isalnum() for floor in floors):
        raise ValidationError(_("Give the floors as plain numbers, such as 1-18."))
    lists = [names or [""] for names in (buildings, units, floors, flats)]
    if prod(map(len, lists)) + len(lists[0]) * len(shared) > MOST_PLACES:
        raise ValidationError(_("A register holds at most %(count)d places.") % {"count": MOST_PLACES})
    names = [
        {Role.BUILDING: building, Role.UNIT: unit, Role.ROOM: on_floor(floor, flat) if floor else flat}
        for building, unit, floor, flat in product(*lists)
    ]
    names += [{Role.BUILDING: building, Role.LANDMARK: name} for building, name in product(lists[0], shared)]
    return [Address(each, {}) for each in (full_names(each, style) for each in names) if each]
