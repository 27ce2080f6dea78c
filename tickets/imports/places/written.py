"""An address that is written out in one cell, taken apart. Its town and postcode are left off."""

import re

from tickets.imports.places.addresses import Names
from tickets.intake.place import Role
from tickets.intake.register.names import STREET_ENDINGS

HOUSE = (
    r"(?:block|building|tower|bldg\.?) \w{1,4}\b|[^,\d]+ (?:house|court|hall|lodge|tower|block|building)\b"
)
FLAT = re.compile(
    r"\b(?:flat|apt\.?|apartment|room|unit|suite) #?\w+|(?<= )#\d\w*"
    r"|^\d+[a-z]?(?=/\d+ [a-z]|,? [^,\d]+ (?:house|lodge|mansions)\b)",  # 3/12 Elm Road, 3 Maple House
    re.I,
)
DOOR = r"\d{1,5}[a-z]?(?:-\d{1,5})?,? "
STREET = re.compile(rf"\b{DOOR}(?:[a-z'’.]+ ){{1,3}}(?:{'|'.join(STREET_ENDINGS)})\b", re.I)
ANY_STREET = re.compile(rf"^{DOOR}[a-z][a-z'’. ]{{2,}}", re.I)  # 4 Kingsway

NUMERALS = "一二三四五六七八九十"
CODE = rf"[\dA-Za-z{NUMERALS}甲乙丙丁东西南北]"
BUILDING_ENDING = r"(?:号?[栋幢座#]|号楼|号(?=\d+室?$))"
NUMBERED_BUILDING = rf".*?{CODE}{BUILDING_ENDING}"
OUTSIDE = r"(?:(?![栋幢座#]|号楼|单元).)"
AREA = (
    rf"{OUTSIDE}+[期区苑园](?=[ -]*(?:[新老]?{CODE}+{BUILDING_ENDING}|[A-Za-z]?\d+-\d))"
    rf"|{OUTSIDE}{{2,}}(?!{CODE}|[新老第])[一-鿿](?=[ -]*[新老第]?{CODE}+{BUILDING_ENDING})"
)
WRITTEN_OUT = [
    re.compile(rf"(?P<building>{HOUSE})[, -]+(?P<room>.+)", re.I),
    re.compile(
        rf"(?:(?P<area>{AREA})[ -]*)?"
        rf"(?:(?P<building>{NUMBERED_BUILDING}|[^\d{NUMERALS}]{{2,}}楼(?=\d))[ -]*)?"
        r"(?:(?P<unit>\w{1,3}?单元)[ -]*)?"
        rf"(?:(?P<floor>负?[\d{NUMERALS}]{{1,3}}[层楼])(?![道梯])[ -]*)?(?P<room>.+)"
    ),
]
TOWN = re.compile(r"^.*(?:[路街道巷]\d+号|市.{2,3}[区县]|..市|街道)(?=.{3})")
PHASE = re.compile(rf"(?:\d+|[{NUMERALS}A-Z东西南北中])[期区]$")


def split_address(text: str, *, is_address: bool = False) -> Names:
    """3栋2单元201 or "Flat 3, Maple House". What follows the wider parts stands as the room."""
    if names := _postal(text, is_address=is_address):
        return names
    if re.fullmatch(f"{NUMBERED_BUILDING}|{HOUSE}", text, re.I):
        return {Role.BUILDING: text}
    match = next(filter(None, (pattern.fullmatch(text) for pattern in WRITTEN_OUT)))
    return {Role(role): name for role, name in match.groupdict().items() if name}


def building_in(text: str) -> str:
    """Of "Maple House, 12 Elm Road, Leeds", the first part."""
    return next(iter(_postal(text, is_address=False).values()), text)


def short_areas(areas: set[str]) -> dict[str, str]:
    """Each without its town, or without the estate that they all share, unless two would become one."""
    is_one_estate = len({PHASE.sub("", area) for area in areas}) == 1
    short = {
        area: phase[0] if is_one_estate and (phase := PHASE.search(area)) else TOWN.sub("", area)
        for area in areas
    }
    return short if len(set(short.values())) == len(areas) else {area: area for area in areas}


def _postal(text: str, *, is_address: bool) -> Names:
    """A house is a home, or a building if it has flats. Outside an address, "12 Jo Smith" is no house."""
    flat = FLAT.search(text)
    rest = FLAT.sub(",", text, 1).strip(" ,/")
    pieces = [piece.strip() for piece in rest.split(",")]
    house = next((piece for piece in pieces if re.fullmatch(HOUSE, piece, re.I)), "")
    found = STREET.search(rest) or (ANY_STREET.search(rest) if is_address else None)
    street = found[0].replace(",", "").strip() if found else ""
    if not flat:
        return {Role.BUILDING: house} if house and street else {Role.ROOM: street} if street else {}
    building = house or street or (pieces[0] if is_address else "")
    is_postal = building and (street or flat.start() == 0)
    return {Role.BUILDING: building, Role.ROOM: flat[0].removeprefix("#")} if is_postal else {}
