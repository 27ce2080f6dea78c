"""A building list as a CSV or XLSX file. It is read whole or not at all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from django.template.defaultfilters import filesizeformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common import tables
from common.tables import Row, Unreadable
from tickets.imports.places.addresses import Address
from tickets.imports.places.cells import text_of
from tickets.imports.places.headers import PERSONAL, Header, find_header
from tickets.imports.places.sheets import BadRow, Sheet
from tickets.imports.places.written import STREET
from tickets.intake.place import Role, spaced
from tickets.intake.reader import redact
from tickets.intake.register import key_of

MOST_BYTES = 20 * 2**20
MOST_ROWS = 200_000
MOST_NAMED = 10  # problems, or rows that were skipped


class Column(NamedTuple):
    kind: str  # empty if it is not read
    samples: list[str]


@dataclass
class BuildingList:
    addresses: list[Address] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    read: list[str] = field(default_factory=list)  # headings
    ignored: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # rows and sheets
    repeated: list[str] = field(default_factory=list)  # flats
    problems: list[str] = field(default_factory=list)
    question: str = ""

    @property
    def notes(self) -> list[str]:
        lists = {
            _("Columns read: %(names)s"): self.read,
            _("Columns left out, and not stored: %(names)s"): self.ignored,
            _("Passed over, as it names no place: %(names)s"): self.skipped,
            _("Listed more than once, and taken as one: %(names)s"): self.repeated,
        }
        return [note % {"names": ", ".join(_first_few(names))} for note, names in lists.items() if names]


class BadList(Unreadable):
    """Other kinds for its columns may mend it. If `is_question`, nothing else is known to be wrong."""

    def __init__(self, text: str, columns: dict[str, Column], *, is_question: bool = False) -> None:
        super().__init__(text)
        self.columns, self.is_question = columns, is_question


def read_list(data: bytes, chosen: Mapping[str, str] | None = None) -> BuildingList:
    """`chosen` is the answer to a `BadList`: the kinds of some columns, by their headings."""
    if len(data) > MOST_BYTES:
        raise Unreadable(_("A file may have at most %(size)s.") % {"size": filesizeformat(MOST_BYTES)})
    rows = list(islice(tables.rows(data), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Unreadable(_("A file may have at most %(count)d rows.") % {"count": MOST_ROWS})
    found, chosen = BuildingList(), chosen or {}
    sheets = [list(group) for _name, group in groupby(rows, attrgetter("sheet"))]
    for own in sheets:
        _read_sheet(found, own, chosen, is_sole=len(sheets) == 1)
    if unknown := [name for name in chosen if name not in found.columns]:
        raise BadList(_("No column is called “%(name)s”.") % {"name": unknown[0]}, found.columns)
    if found.problems:
        raise BadList("\n".join(_first_few(found.problems)), found.columns)
    if found.columns and not found.read:
        found.question = _("No heading says where the buildings or the flats are.")
    if found.question:
        raise BadList(found.question, found.columns, is_question=True)
    if not found.addresses:
        raise BadList(_("There are no places below the headings."), found.columns)
    return found


def _read_sheet(found: BuildingList, rows: list[Row], chosen: Mapping[str, str], *, is_sole: bool) -> None:
    def origin(row: Row) -> str:
        text = _("Row %(row)d") if is_sole else _("Sheet “%(sheet)s”, row %(row)d")
        return text % {"row": row.number, "sheet": row.sheet}

    header = find_header(rows, chosen)
    below = [row for row in rows if row.number > header.row.number]
    sheet = Sheet(header, below, chosen.values())
    if below or header.names_places:
        found.columns |= {name: each for name, each in _columns(sheet) if name not in found.columns}
    if not header.names_places:
        found.skipped.append(_("Sheet “%(sheet)s”") % {"sheet": rows[0].sheet})
        return
    if twice := [name for name in header.ignored if chosen.get(name) in header.columns]:
        found.problems.append(_("“%(name)s” is of the same kind as another column.") % {"name": twice[0]})
    before, skipped = len(found.addresses), list(sheet.remarks)
    homes: dict[tuple[str, ...], Row] = {}
    for index, row in enumerate(sheet.rows):
        try:
            address = sheet.address(index, origin(row))
        except BadRow as bad:
            found.problems.append(problem_in(origin(row), bad.value, bad.fix))
            continue
        if not address:
            skipped.append(row)
            continue
        found.addresses.append(address)
        keys = tuple(map(key_of, address.names.values()))
        if Role.ROOM in address.names and (first := homes.setdefault(keys, row)) is not row:
            found.repeated.append(spaced(address.names.values()))
            found.question = found.question or _about_repeat(found.repeated[-1], first, row, header, chosen)
    loose = [each for each in found.addresses if next(iter(each.names)) in (Role.UNIT, Role.FLOOR, Role.ROOM)]
    loose = [each for each in loose if not STREET.fullmatch(each.names.get(Role.ROOM, ""))]
    if before and loose and loose[0] in found.addresses[:before] and loose[-1] in found.addresses[before:]:
        fix = _("Several sheets have flats without a building. Add a column for it.")
        found.problems.append(problem_in(origin(header.row), header.row.sheet, fix))
    found.read += header.read
    found.ignored += header.ignored
    found.skipped += map(origin, sorted(skipped, key=attrgetter("number")))


def _columns(sheet: Sheet) -> Iterator[tuple[str, Column]]:
    kinds = {index: kind for kind, index in sheet.header.columns.items()}
    for index, name in enumerate(sheet.header.names):
        is_private = index not in kinds and PERSONAL.search(name)
        cells = (cell for row in sheet.rows[:50] for cell in row.cells[index : index + 1] if not is_private)
        samples = dict.fromkeys(redact(text_of(cell)[:100]) for cell in cells if cell != "")
        yield name, Column(kinds.get(index, ""), list(samples)[:3])


def _about_repeat(flat: str, first: Row, again: Row, header: Header, chosen: Mapping[str, str]) -> str:
    """A flat may have a row for each owner. But a column that nobody has explained may make it two flats."""
    pairs = zip(header.names, first.cells, again.cells, strict=False)
    differing = [name for name, one, other in pairs if one != other and "" not in (one, other)]
    names = [name for name in differing if name in header.ignored and name not in chosen]
    if not (names := [name for name in names if not PERSONAL.search(name)]):
        return ""
    text = _("Rows %(first)d and %(again)d both come out as %(flat)s, but differ in: %(names)s.")
    return text % {"first": first.number, "again": again.number, "flat": flat, "names": ", ".join(names)}


def problem_in(origin: str, value: str, fix: str) -> str:
    facts = {"origin": origin, "value": Truncator(value).chars(40), "fix": fix}
    return _("%(origin)s, “%(value)s”: %(fix)s") % facts


def _first_few(texts: list[str]) -> list[str]:
    texts = list(dict.fromkeys(texts))
    more = len(texts) - MOST_NAMED
    return [*texts[:MOST_NAMED], *([_("and %(count)d more") % {"count": more}] if more > 0 else [])]
