"""Opens an XLSX workbook, unless reading it would take more than any real one does.

A few kilobytes can unpack to millions of cells, and openpyxl holds a whole row, and all that is not a row,
in memory. So each part is measured, without keeping any of it, before openpyxl gets it.
"""

import io
import warnings
from typing import IO, TYPE_CHECKING, Any
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

if TYPE_CHECKING:
    from openpyxl import Workbook

MOST_UNPACKED_BYTES = 200 * 2**20
MOST_INFLATION = 100  # real sheets unpack to about ten times their size
ANY_INFLATION_BYTES = 4 * 2**20
MOST_OPENINGS = 1000
RECORDS = {"row", "si"}  # a sheet's row and a shared text, which are read one at a time
MOST_RECORDS = 1_500_000  # of one part
MOST_RECORD_BYTES = 2 * 2**20
MOST_RECORD_ELEMENTS = 70_000  # Excel's 16,384 columns, with a formula and a value each
MOST_OTHER_BYTES = 32 * 2**20  # of one part: styles, merged cells, links
MOST_OTHER_ELEMENTS = 300_000
MOST_ELEMENTS = 15_000_000
CHUNK = 2**16


class TooLarge(Exception):
    pass


def load(data: bytes) -> "Workbook":
    """Read-only, with the values of its formulas. Raises `TooLarge`, or anything if it is damaged."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _MeasuredArchive(data)
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        reader.read()
    return reader.wb


class _MeasuredArchive(ZipFile):
    """`zipfile` never unpacks more than a member declares, so the declared sizes can be trusted."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._parts: dict[str, _Part] = {}
        self._opened: list[_Part] = []
        most_bytes = min(MOST_UNPACKED_BYTES, max(ANY_INFLATION_BYTES, len(data) * MOST_INFLATION))
        if sum(member.file_size for member in self.infolist()) > most_bytes:
            raise TooLarge

    def open(self, name: str | ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        key = name if isinstance(name, str) else name.filename
        if key not in self._parts:
            with super().open(name) as file:
                self._parts[key] = _Part(file)
        # Many sheets may name the same part. Each is opened twice: for its size, and for its rows.
        self._opened.append(self._parts[key])
        if (
            len(self._opened) > MOST_OPENINGS
            or sum(part.elements for part in self._opened) > 2 * MOST_ELEMENTS
            or sum(part.other_elements for part in self._opened) > 2 * MOST_OTHER_ELEMENTS
            or sum(part.size for part in self._opened) > 2 * MOST_UNPACKED_BYTES
        ):
            raise TooLarge
        return super().open(name, *args, **kwargs)


class _Part:
    """Counts the elements of one XML file, and stops at the first limit that it passes."""

    def __init__(self, file: IO[bytes]) -> None:
        self.size = self.elements = self.other_elements = 0
        self._records = self._depth_in_record = self._record_elements = 0
        self._record_bytes = self._other_bytes = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = self._refuse
        try:
            while chunk := file.read(CHUNK):
                records = self._records
                parser.Parse(chunk)
                self._check(len(chunk), has_new_record=self._records > records)
        except expat.ExpatError:
            pass  # a picture, or damage, at which openpyxl stops as well

    def _start(self, name: str, _attributes: object) -> None:
        self.elements += 1
        if self._depth_in_record:
            self._depth_in_record += 1
            self._record_elements += 1
        elif name.rpartition(":")[2] in RECORDS:
            self._records += 1
            self._depth_in_record, self._record_elements, self._record_bytes = 1, 0, 0
        else:
            self.other_elements += 1

    def _end(self, _name: str) -> None:
        if self._depth_in_record:
            self._depth_in_record -= 1

    def _check(self, size: int, *, has_new_record: bool) -> None:
        self.size += size
        if self._depth_in_record:
            self._record_bytes += size
        elif not has_new_record:
            self._other_bytes += size
        if (
            self._records > MOST_RECORDS
            or self._record_bytes > MOST_RECORD_BYTES
            or self._record_elements > MOST_RECORD_ELEMENTS
            or self._other_bytes > MOST_OTHER_BYTES
            or self.other_elements > MOST_OTHER_ELEMENTS
            or self.elements > MOST_ELEMENTS
        ):
            raise TooLarge

    def _refuse(self, *_: object) -> None:
        raise TooLarge
