import pytest

from common.filetypes import OLD_OFFICE, UNKNOWN, ZIP, content_type

EBML = bytes.fromhex("1a45dfa39f4286810142f7810142f2810442f381084282")
STARTS = {
    "audio/ogg": [b"OggS"],
    "audio/wav": [b"RIFF\0\0\0\0WAVEfmt "],
    "audio/flac": [b"fLaC"],
    "audio/mp4": [
        b"\0\0\0\x18ftyp" + brand + b"\0\0\0\0isommp42" for brand in (b"M4A ", b"iso5", b"3gp4", b"qt  ")
    ],
    "audio/webm": [EBML + b"\x84webm", EBML + b"\x88matroska"],
    "audio/amr": [b"#!AMR\n", b"#!AMR-WB\n"],
    "audio/silk": [b"#!SILK_V3", b"\x02#!SILK_V3"],
    "audio/aac": [b"\xff\xf1", b"\xff\xf9"],
    "audio/mpeg": [b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3"],
    ZIP: [b"PK\x03\x04", b"PK\x03\x04" + bytes(26) + b"xl/workbook.xml"],
    OLD_OFFICE: [b"\xd0\xcf\x11\xe0"],
    UNKNOWN: [b"<html>", "楼栋,房号".encode("utf-16")],
}


@pytest.mark.parametrize("name", STARTS)
def test_a_file_is_told_by_its_first_bytes(name):
    assert {content_type(start + bytes(64)) for start in STARTS[name]} == {name}
