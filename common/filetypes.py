"""Tells sounds and archives by their first bytes. Pictures are told by their decoder."""

import filetype

UNKNOWN = "application/octet-stream"
ZIP = "application/zip"
OLD_OFFICE = "application/x-ole-storage"

# The library names a container after what it mostly holds.
CONTAINERS = {
    **dict.fromkeys(["m4a", "m4v", "mp4", "mov", "3gp"], "audio/mp4"),
    **dict.fromkeys(["webm", "mkv"], "audio/webm"),
    **dict.fromkeys(["docx", "xlsx", "pptx", "odt", "ods", "odp", "epub"], ZIP),
}
# What the library does not know.
SIGNATURES = {
    "audio/silk": (b"#!SILK", b"\x02#!SILK"),  # QQ's and WeChat's
    "audio/amr": (b"#!AMR",),  # wideband too
    "audio/mpeg": (b"\xff\xe3", b"\xff\xfa"),  # at a telephone's sample rate, or with checksums
    OLD_OFFICE: (b"\xd0\xcf\x11\xe0",),  # with a password too
}


def content_type(data: bytes) -> str:
    for name, starts in SIGNATURES.items():
        if data.startswith(starts):
            return name
    kind = filetype.guess(data)
    return CONTAINERS.get(kind.extension, str(kind.mime).replace("/x-", "/")) if kind else UNKNOWN
