"""From the rows under one header to addresses."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, cached_property

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.tables import Row
from tickets.imports.places import headers
from tickets.imports.places.addresses import Address, Names, full_names
from tickets.imports.places.cells import LONGEST_ADDRESS, checked, name_in, text_of
from tickets.imports.places.trees import HOLDERS, Tree
from tickets.imports.places.written import ANY_STREET, STREET, building_in, short_areas, split_address
from tickets.intake.place import COMMON, Role
from tickets.intake.reader import BuiltinReader
from tickets.intake.reader.mentions import CHAINS
from tickets.intake.register import is_code, key_of
from tickets.models.places import split_aliases

DITTO = ("", "同上", "〃", '"', "ditto")
NOTHING = ("-", "--", "/", "无", "n/a", "#n/a", "na", "none", "null", "nan")
REMARK = re.compile(
    r"(?:[合总小共]计|共 ?\d|备注|注:|说明|制表|导出|打印(?:时间|日期|人))"
    r"|(?:grand |sub)?total\b|notes?\b|# ",
    re.I,
)
SHARED_TYPE = re.compile(r"公共|公区|设施|shared|comm(?:on|unal)|facilit|amenit", re.I)
CHAIN = re.compile(r"[a-z]?\d{0,3}[a-z]?(?: ?[-_#] ?[^\W_]{1,6}){1,3}", re.I)
SEVERAL = re.compile(r"\d\w? ?[,、;~至到&] ?\w?\d|^\d{3,}-\d{3,}$|^\d+(?:室|号)?[ (]+[^\d\s]{2,}")
MOSTLY = 0.8


class BadRow(Exception):
    def __init__(self, value: object, fix: str) -> None:
        self.value, self.fix = text_of(value).removesuffix(" 00:00:00"), fix


@contextmanager
def blamed_on(value: object) -> Iterator[None]:
    try:
        yield
    except ValidationError as fix:
        raise BadRow(value, fix.messages[0]) from None


class Sheet:
    """Reads its rows in order, since a blank cell continues the one above."""

    def __init__(self, header: headers.Header, rows: list[Row], chosen: Collection[str]) -> None:
        self.header, self.columns, self.part = header, dict(header.columns), cache(BuiltinReader().part)
        if headers.NUMBER in self.columns:  # with its street, it is a house, or the building of a flat
            kind = Role.BUILDING if Role.ROOM in self.columns else headers.ADDRESS
            self.columns.setdefault(kind, self.columns[headers.NUMBER])
        self.remarks = [row for row in rows if self._is_a_remark(row)]
        skipped = {row.number for row in self.remarks}
        self.rows = [row for row in rows if row.number not in skipped and row.cells != header.row.cells]
        self._settle_columns(chosen)
        title = self.part(header.row.sheet)
        self.own_building = header.row.sheet if title and title.role is Role.BUILDING else ""
        self._above: Names = {}

    def address(self, index: int, origin: str) -> Address | None:
        row = self.rows[index]
        names = self._in_tree(row) if headers.PARENT in self.columns else self._in_columns(index)
        for name in names.values():
            with blamed_on(name):
                checked(name)
        names = full_names(names, self.header.style)
        aliases = {Role.BUILDING: self._aliases(row, headers.BUILDING_ALIASES)}
        if not names:
            return None
        if own := self._aliases(row, headers.ALIASES):
            aliases[list(names)[-1]] = own
        return Address(names, aliases, origin)

    def _in_columns(self, index: int) -> Names:
        row = self.rows[index]
        own = self._own_names(row)
        names = self._continued(index, own)
        if Role.BUILDING not in self.columns and self.own_building:
            names[Role.BUILDING] = self.own_building
        names = self._with_own(names, own)
        if not own and not any(self._text(row, role) for role in HOLDERS):
            return {}
        is_house = not own and STREET.fullmatch(names.get(Role.BUILDING, ""))
        if is_house and not any(self._flats_below(index, Role.BUILDING)):
            return {Role.ROOM: names.pop(Role.BUILDING)} | names
        self._check(index, names)
        return names

    def _in_tree(self, row: Row) -> Names:
        name, parent = self._flat_or_address(row), self._name(row, headers.PARENT)
        with blamed_on(name):
            above = self._tree.lineage(parent)
            if name in self._tree.holders or (name and not above and not self.part(name)):
                return self._tree.with_roles([*above, name])
            return self._tree.with_roles(above) | self._own_names(row)

    @cached_property
    def _tree(self) -> Tree:
        column = Role.ROOM if Role.ROOM in self.columns else headers.ADDRESS
        parents = ((row, self._text(row, headers.PARENT)) for row in self.rows)
        pairs = [(self._text(row, column), "" if each.lower() in NOTHING else each) for row, each in parents]
        return Tree(pairs, self.part)

    def _settle_columns(self, chosen: Collection[str]) -> None:
        """An "area" may be in square metres, and the estate's name says nothing unless there are several."""
        is_size = any(re.match(r"\d+[.,]\d|\d{2}", self._text(row, Role.AREA)) for row in self.rows)
        if is_size and Role.AREA not in chosen:
            del self.columns[Role.AREA], self.header.columns[Role.AREA]
        estates = {self._text(row, headers.ESTATE) for row in self.rows} - {""}
        if (column := self.columns.pop(headers.ESTATE, None)) is not None and len(estates) > 1:
            self.columns.setdefault(Role.AREA, column)
        if column not in self.columns.values():
            self.header.columns.pop(headers.ESTATE, None)

    def _is_a_remark(self, row: Row) -> bool:
        first = next(filter(None, map(text_of, row.cells)), "")
        return any(REMARK.match(text) for text in (first, self._text(row, Role.ROOM)))

    def _cell(self, row: Row, column: str) -> object:
        index = self.columns.get(column, len(row.cells))
        cell = row.cells[index] if index < len(row.cells) else ""
        if cell != "" and index == self.columns.get(headers.NUMBER):
            return f"{text_of(cell)} {self._text(row, headers.STREET)}"
        return cell

    def _text(self, row: Row, column: str) -> str:
        return text_of(cell) if (cell := self._cell(row, column)) != "" else ""

    def _name(self, row: Row, column: str) -> str:
        if (cell := self._cell(row, column)) == "":
            return ""
        with blamed_on(cell):
            name = name_in(cell)
        return "" if name.lower() in (*NOTHING, *DITTO) else name

    def _aliases(self, row: Row, column: str) -> tuple[str, ...]:
        text = self._text(row, column)
        with blamed_on(text):
            return tuple(map(checked, split_aliases(text))) if text and text.lower() not in NOTHING else ()

    def _flat_or_address(self, row: Row) -> str:
        return self._name(row, Role.ROOM) or self._name(row, headers.ADDRESS)

    def _own_names(self, row: Row) -> Names:
        """What the row's flat, shared place or address says, which may include its building."""
        flat, shared = self._flat_or_address(row), self._name(row, Role.LANDMARK)
        if flat and shared and Role.ROOM in self.columns:
            raise BadRow(shared, _("The row also has a flat. Give each a row of its own."))
        if not (text := shared or flat):
            return {}
        is_address = not shared and Role.ROOM not in self.columns and headers.PARENT not in self.columns
        names = {Role.ROOM: text} if text.isdecimal() else split_address(text, is_address=is_address)
        if area := names.get(Role.AREA):
            names[Role.AREA] = self._short_areas.get(area, area)
        if not (name := names.get(Role.ROOM)):
            return {Role.LANDMARK: text} if shared else names
        if SHARED_TYPE.search(self._text(row, headers.TYPE)) or self._is_shared(name, bool(shared)):
            names[Role.LANDMARK] = names.pop(Role.ROOM)
        elif SEVERAL.search(name) and not (ANY_STREET if is_address else STREET).fullmatch(name):
            raise BadRow(text, _("Write one flat's number in the cell, and nothing else."))
        return names

    @cached_property
    def _short_areas(self) -> dict[str, str]:
        kinds = (Role.ROOM, Role.LANDMARK, headers.ADDRESS)
        texts = {self._text(row, kind)[:LONGEST_ADDRESS] for row in self.rows for kind in kinds} - {""}
        return short_areas({area for text in texts if (area := split_address(text).get(Role.AREA))})

    def _is_shared(self, name: str, listed_so: bool) -> bool:
        if is_code(key_of(name)) or CHAIN.fullmatch(name):
            return False
        if listed_so or any(map(str.isdecimal, name)):
            return listed_so
        part = self.part(name)
        return Role.ROOM not in self.columns or bool(part and part.role in COMMON)

    def _continued(self, index: int, own: Names) -> Names:
        row, names, moved_on = self.rows[index], {}, False
        for role in (role for role in HOLDERS if role in self.columns):
            if self._text(row, role).lower() not in DITTO:
                name = self._name(row, role)
                name = building_in(name) if role is Role.BUILDING and " " in name else name
                moved_on |= key_of(name) != key_of(self._above.get(role, ""))
                self._above[role] = names[role] = name
            elif moved_on:
                self._above[role] = ""
            elif self._above.get(role) and self._continues(index, role, own):
                names[role] = self._above[role]
        return {role: name for role, name in names.items() if name}

    def _continues(self, index: int, role: Role, own: Names) -> bool:
        row = self.rows[index]
        narrower = HOLDERS[HOLDERS.index(role) + 1 :]
        if Role.ROOM in own or self._text(row, role) or any(self._text(row, each) for each in narrower):
            return True
        if Role.LANDMARK not in own or role not in self._merged or role not in (Role.AREA, Role.BUILDING):
            return False
        part = self.part(own[Role.LANDMARK])
        if (part and part.role is Role.SPOT) or any(self._flats_below(index, role)):
            return True
        fix = _("Is it in %(place)s? Write that beside it, or a dash if it is not.")
        raise BadRow(own[Role.LANDMARK], fix % {"place": self._above[role]})

    def _flats_below(self, index: int, role: Role) -> Iterator[str]:
        """Those that still count on the same cell above."""
        for later in range(index + 1, len(self.rows)):
            if self._text(self.rows[later], role):
                return
            yield self._text(self.rows[later], Role.ROOM)

    @cached_property
    def _merged(self) -> set[Role]:
        """The columns in which flats leave a cell blank to mean the one above."""
        flats = [row for row in self.rows if any(map(str.isdecimal, self._text(row, Role.ROOM)))]
        return {role for role in HOLDERS if any(not self._text(row, role) for row in flats)}

    def _with_own(self, names: Names, own: Names) -> Names:
        flat = own.get(Role.ROOM, "")
        if CHAIN.fullmatch(flat) and not flat.startswith(("-", "#")):
            links = re.split(r" ?[-_#] ?", flat)
            own = own | dict(zip(self._roles_of(links, names | own), links, strict=True))
        for role in HOLDERS:
            if role in own and role in names and key_of(own[role]) != key_of(names[role]):
                fix = _("It does not agree with “%(place)s” in the same row. Correct one of them.")
                raise BadRow(flat or own[role], fix % {"place": names[role]})
        return own | names

    def _roles_of(self, links: list[str], names: Names) -> tuple[Role, ...]:
        """Beside a building, 2-201 may repeat it or name a unit. The whole column shows which."""
        if Role.BUILDING not in names or len(links) > 3 or self._repeats_building:
            return CHAINS[len(links)]
        if len(links) == 2 and key_of(links[0]) == key_of(names.get(Role.FLOOR, "")):
            return Role.FLOOR, Role.ROOM
        return *(Role.UNIT, Role.FLOOR)[: len(links) - 1], Role.ROOM

    @cached_property
    def _repeats_building(self) -> bool:
        building, repeats = self.own_building, []
        for row in self.rows:
            building = building if (text := self._text(row, Role.BUILDING)) in DITTO else text
            if CHAIN.fullmatch(flat := self._text(row, Role.ROOM) or self._text(row, headers.ADDRESS)):
                repeats.append(key_of(re.split("[-_#]", flat)[0]) == key_of(building))
        return sum(repeats) >= MOSTLY * len(repeats) > 0

    def _check(self, index: int, names: Names) -> None:
        floor = key_of(names.get(Role.FLOOR, ""))
        if any(map(str.isdecimal, floor)) and floor.isascii() and not is_code(floor):
            raise BadRow(names[Role.FLOOR], _("Write the floor as a plain number."))
        if not names:
            return
        name = list(names.values())[-1]
        is_house = STREET.fullmatch(names.get(Role.ROOM, ""))
        needs_building = (Role.UNIT in names or Role.ROOM in names) and not is_house
        if needs_building and Role.BUILDING not in names and self._has_buildings:
            raise BadRow(name, _("It has no building. Write that beside it."))
        if Role.ROOM in self.columns and Role.ROOM not in names and Role.LANDMARK not in names:
            has_aliases = self._text(self.rows[index], headers.ALIASES)
            is_used = has_aliases or any(self._flats_below(index, Role.BUILDING))
            if not (is_used or is_code(key_of(name)) or self.part(name)):
                raise BadRow(name, _("It has no flat. If it is a remark, delete the row."))

    @cached_property
    def _has_buildings(self) -> bool:
        return any(self._text(row, Role.BUILDING) for row in self.rows)
