"""A building list as a CSV or XLSX file. It is read whole or not at all."""

from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter

from django.template.defaultfilters import filesizeformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common import tables
from common.tables import Row, Unreadable
from tickets.imports.places.addresses import Address
from tickets.imports.places.headers import find_header
from tickets.imports.places.sheets import BadRow, Sheet
from tickets.intake.place import Role
from tickets.intake.reader import BuiltinReader

MOST_BYTES = 20 * 2**20
MOST_ROWS = 200_000
MOST_NAMED = 10  # problems, or rows that were passed over


@dataclass
class BuildingList:
    addresses: list[Address] = field(default_factory=list)
    read: list[str] = field(default_factory=list)  # headings
    ignored: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # rows and sheets
    problems: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        lists = {
            _("Columns read: %(names)s"): self.read,
            _("Columns left out, and not stored: %(names)s"): self.ignored,
            _("Passed over, as it names no place: %(names)s"): self.passed_over,
        }
        return [note % {"names": ", ".join(_first_few(names))} for note, names in lists.items() if names]


def read_list(data: bytes) -> BuildingList:
    if len(data) > MOST_BYTES:
        raise Unreadable(_("A file may have at most %(size)s.") % {"size": filesizeformat(MOST_BYTES)})
    rows = list(islice(tables.rows(data), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Unreadable(_("A file may have at most %(count)d rows.") % {"count": MOST_ROWS})
    found = BuildingList()
    sheets = [list(group) for _name, group in groupby(rows, attrgetter("sheet"))]
    for own in sheets:
        _read_sheet(found, own, is_sole=len(sheets) == 1)
    if found.problems:
        raise Unreadable("\n".join(_first_few(found.problems)))
    if not found.read:
        raise Unreadable(
            _("No row of headings was found. Add one, such as “Building, Flat” or “楼栋, 房号”.")
        )
    if not found.addresses:
        raise Unreadable(_("There are no places below the headings."))
    return found


def _read_sheet(found: BuildingList, rows: list[Row], *, is_sole: bool) -> None:
    def origin(row: Row) -> str:
        text = _("Row %(row)d") if is_sole else _("Sheet “%(sheet)s”, row %(row)d")
        return text % {"row": row.number, "sheet": row.sheet}

    if not (header := find_header(rows)):
        found.passed_over.append(_("Sheet “%(sheet)s”") % {"sheet": rows[0].sheet})
        return
    sheet = Sheet(header, [row for row in rows if row.number > header.row.number], BuiltinReader())
    before, passed_over = len(found.addresses), list(sheet.remarks)
    for index, row in enumerate(sheet.rows):
        try:
            address = sheet.address(index, origin(row))
        except BadRow as bad:
            found.problems.append(problem_in(origin(row), bad.value, bad.fix))
            continue
        if address:
            found.addresses.append(address)
        else:
            passed_over.append(row)
    loose = [each for each in found.addresses if next(iter(each.names)) in (Role.UNIT, Role.FLOOR, Role.ROOM)]
    if before and loose and loose[0] in found.addresses[:before] and loose[-1] in found.addresses[before:]:
        fix = _("Several sheets have flats without a building. Add a column for it.")
        found.problems.append(problem_in(origin(header.row), header.row.sheet, fix))
    found.read += header.read
    found.ignored += header.ignored
    found.passed_over += map(origin, sorted(passed_over, key=attrgetter("number")))


def problem_in(origin: str, value: str, fix: str) -> str:
    facts = {"origin": origin, "value": Truncator(value).chars(40), "fix": fix}
    return _("%(origin)s, “%(value)s”: %(fix)s") % facts


def _first_few(texts: list[str]) -> list[str]:
    texts = list(dict.fromkeys(texts))
    more = len(texts) - MOST_NAMED
    return [*texts[:MOST_NAMED], *([_("and %(count)d more") % {"count": more}] if more > 0 else [])]
