"""Files as offices save them: text in the encoding of their Windows, and the rows of a CSV or XLSX."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from common import filetypes, workbooks
from common.text import storable

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252"]
DELIMITERS = ",\t;|，；"
DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\r?\n')  # a first line that Excel obeys
SNIFFED_CHARACTERS = 8000
MOST_COLUMNS = 200
MOST_CSV_COLUMNS = 2**14  # as in Excel
MOST_CELLS = 10_000_000
MOST_SHEET_ROWS = 2**20


class Unreadable(Exception):
    """Its text says what is wrong with the file and what to do, in the active language."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[object, ...]  # text; from a workbook also numbers and dates. An empty one is ""
    sheet: str = ""


def decode(data: bytes) -> str:
    """The text of UTF-8, UTF-16, GBK or Western Windows bytes, without byte-order marks and NULs."""
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    try:
        return storable(data.decode(found["encoding"] or "")).replace("\ufeff", "")
    except (LookupError, UnicodeError):
        raise Unreadable(_("This is not a text file in a known encoding. Save it as UTF-8.")) from None


def rows(data: bytes) -> Iterator[Row]:
    """The rows of a CSV file, or of every visible sheet of a workbook. Empty ones are left out."""
    content_type = filetypes.content_type(data)
    if content_type == filetypes.OLD_OFFICE:
        raise Unreadable(_("This workbook is an old .xls or has a password. Save it as a plain .xlsx."))
    return _workbook_rows(data) if content_type == filetypes.ZIP else csv_rows(decode(data))


def csv_rows(text: str) -> Iterator[Row]:
    """The rows that are not empty, whatever the delimiter."""
    declared = DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter_of(text)
    if text.count(delimiter) > MOST_CELLS:
        raise Unreadable(_("A file may have at most %(count)d cells.") % {"count": MOST_CELLS})
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_CSV_COLUMNS:
                problem = _("Row %(row)d has more than %(count)d columns.")
                raise Unreadable(problem % {"row": number, "count": MOST_CSV_COLUMNS})
            if any(map(str.strip, cells)):
                yield Row(number, tuple(cells))
    except csv.Error as error:
        problem = _("Row %(row)d is not valid CSV (%(error)s). Check its quotation marks.")
        raise Unreadable(problem % {"row": number + 1, "error": error}) from error


def _delimiter_of(text: str) -> str:
    from clevercsv import Detector  # `csv.Sniffer` gives up on a title row

    dialect = Detector().detect(text[:SNIFFED_CHARACTERS], list(DELIMITERS))
    return (dialect and dialect.delimiter) or ","


def _workbook_rows(data: bytes) -> Iterator[Row]:
    try:
        yield from _sheet_rows(data)
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise, or wraps it
        if any(isinstance(each, workbooks.TooLarge) for each in (error, error.__cause__)):
            problem = _("This workbook unpacks to more than can be read. Save the sheet as CSV.")
        else:
            problem = _("This is not an .xlsx workbook, or it is damaged. Save it again.")
        raise Unreadable(problem) from error


def _sheet_rows(data: bytes) -> Iterator[Row]:
    """A gap or a shared text takes no room in the file, so what is read is counted too."""
    rows_left, cells_left, characters_left = 2 * MOST_SHEET_ROWS, MOST_CELLS, workbooks.MOST_UNPACKED_BYTES
    for sheet in workbooks.load(data).worksheets:
        if sheet.sheet_state != "visible":
            continue
        found = sheet.iter_rows(max_row=MOST_SHEET_ROWS, max_col=MOST_COLUMNS, values_only=True)
        for number, values in enumerate(found, 1):
            rows_left -= 1
            if min(rows_left, cells_left, characters_left) < 0:
                raise workbooks.TooLarge
            if values.count(None) < len(values):
                cells = ["" if value is None else value for value in values]
                while cells and not str(cells[-1]).strip():
                    cells.pop()
                if cells:
                    cells_left -= len(cells)
                    characters_left -= sum(len(cell) for cell in cells if isinstance(cell, str))
                    yield Row(number, tuple(cells), sheet.title)
