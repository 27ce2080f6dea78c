import io
import random
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from common import tables, workbooks
from common.tables import Row, Unreadable


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize("text", ["楼,室\n1,1\n", "楼栋,房号\n3,202\n", "building,flat,alias\nA,1,健身房\n"])
def test_text_is_read_in_the_encodings_of_windows(text, encoding):
    assert tables.decode(text.encode(encoding)) == text


def test_western_accents_are_not_taken_for_chinese():
    assert tables.decode("Building,Flat\nRésidence,1\n".encode("cp1252")) == "Building,Flat\nRésidence,1\n"


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_rows_keep_their_numbers_past_a_title_and_empty_rows(delimiter):
    text = 'Flats, by building; 2026\n\nbuilding§flat\n§\nA§"1,2"\nB§3\n'.replace("§", delimiter)
    assert list(tables.rows(text.encode()))[1:] == [
        Row(3, ("building", "flat")),
        Row(5, ("A", "1,2")),
        Row(6, ("B", "3")),
    ]


def test_a_workbook_gives_its_visible_sheets_with_dates_as_dates():
    book, file = Workbook(), io.BytesIO()
    book.active["B3"] = datetime.fromisoformat("2026-03-12")
    book.create_sheet("Old").append(["gone"])
    book["Old"].sheet_state = "hidden"
    book.save(file)
    assert list(tables.rows(file.getvalue())) == [Row(3, ("", datetime.fromisoformat("2026-03-12")), "Sheet")]


def packed(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (packed(b"0" * 2000), "unpacks to more than"),
        (packed(b"0"), "damaged"),
        (b"\xd0\xcf\x11\xe0....", "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0\0", "not a text file"),
        (b'building,flat\nA,"1\nA,2\n', "Row 2 is not valid CSV"),
    ],
    ids=["bomb", "other zip", "xls", "picture", "open quote"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(Unreadable, match=cause):
        list(tables.rows(data))


def workbook_with(part, before, stuffing):
    """A real workbook with more XML in one part, and so much else that it does not look inflated."""
    book, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["building", "flat"])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            if part in name:
                assert before in content
                content = content.replace(before, stuffing + before, 1)
            target.writestr(name, content)
        target.writestr("xl/media/image1.png", random.Random(0).randbytes(500_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("part", "before", "piece", "times"),
    [
        ("sheet1", b"</row>", b"<c/>", 200_000),
        ("sheet1", b"</row>", b"<c/>" * 1000 + b"<row/>", 200),
        ("sheet1", b"</worksheet>", b"<x/>", 400_000),
        ("sheet1", b"building", b"x", 3_000_000),
        ("styles", b"</cellXfs>", b"<xf/>", 400_000),
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="2" r:id="rId1"/>', 1100),
    ],
    ids=["one row", "rows in a row", "no rows", "one text", "styles", "one sheet many times"],
)
def test_a_workbook_that_would_fill_the_memory_is_refused_before_its_first_row(part, before, piece, times):
    with pytest.raises(Unreadable, match="unpacks to more than"):
        next(tables.rows(workbook_with(part, before, piece * times)))


def test_a_row_as_wide_as_excel_allows_is_read():
    data = workbook_with("sheet1", b"</row>", b'<c s="0"><f>1</f><v></v></c>' * 16_382)
    assert list(tables.rows(data)) == [Row(1, ("building", "flat"), "Sheet")]


def test_a_csv_row_wider_than_any_sheet_is_refused():
    with pytest.raises(Unreadable, match="Row 2 has more than 16384 columns"):
        list(tables.csv_rows("sep=,\nbuilding,flat\n" + "1," * 20_000))
