"""Tells what bytes really are, and turns them into what is safe to keep and to show."""

import io
import math
import threading
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from django.utils.translation import gettext_noop

from bots.attachments.errors import Unavailable

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000  # as decoded; a JPEG decodes at a fraction of its size
KEPT_PIXELS = 16_000_000
THUMBNAIL_PIXELS = 200_000
LONGEST_SIDE = 65_000  # what JPEG can hold
READABLE = ["JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF", "BMP", "TIFF"]
DRAWINGS = {"PNG", "GIF", "BMP"}

NOT_A_PICTURE = gettext_noop("it is not a picture")
TOO_MANY_PIXELS = gettext_noop("it has too many pixels")

# Offset, signature, content type, extension. The first that fits counts.
SOUNDS = [
    (0, b"OggS", "audio/ogg", "ogg"),
    (8, b"WAVE", "audio/wav", "wav"),
    (0, b"fLaC", "audio/flac", "flac"),
    (4, b"ftyp", "audio/mp4", "m4a"),
    (0, b"\x1a\x45\xdf\xa3", "audio/webm", "webm"),
    (0, b"#!AMR", "audio/amr", "amr"),
    *((0, start, "audio/silk", "silk") for start in (b"#!SILK", b"\x02#!SILK")),
    *((0, start, "audio/aac", "aac") for start in (b"\xff\xf1", b"\xff\xf9")),
    *(
        (0, start, "audio/mpeg", "mp3")
        for start in (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2")
    ),
    (0, b"\xff\xe3", "audio/mpeg", "mp3"),
]
UNKNOWN_TYPE = "application/octet-stream"
UNPLAYABLE = {"audio/amr", "audio/silk", UNKNOWN_TYPE}

_decoding = threading.BoundedSemaphore(2)  # a decoded photo takes a hundred times its file's memory


@dataclass(frozen=True)
class Content:
    data: bytes = field(repr=False)
    content_type: str
    extension: str


def as_voice(data: bytes) -> Content:
    for offset, signature, content_type, extension in SOUNDS:
        if data.startswith(signature, offset):
            return Content(data, content_type, extension)
    return Content(data, UNKNOWN_TYPE, "bin")


def as_picture(data: bytes, *, pixels: int = KEPT_PIXELS) -> Content:
    """An upright JPEG or PNG, written anew from the pixels, so that no metadata comes along."""
    from PIL import Image

    _register_heif()
    try:
        with _decoding, Image.open(io.BytesIO(data), formats=READABLE) as original:
            return _encode(_decode(original, pixels), lossless=original.format in DRAWINGS)
    except Unavailable:
        raise
    except Image.DecompressionBombError:
        raise Unavailable(TOO_MANY_PIXELS) from None
    except Exception:  # decoders raise nearly anything on a broken file
        raise Unavailable(NOT_A_PICTURE) from None


@cache
def _register_heif() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()


def _decode(image: "Image", pixels: int) -> "Image":
    from PIL import ImageOps

    scale = min(1, math.sqrt(pixels / (image.width * image.height)), LONGEST_SIDE / max(image.size))
    size = (max(1, int(image.width * scale)), max(1, int(image.height * scale)))
    image.draft(None, size)
    if image.width * image.height > MAX_PIXELS:
        raise Unavailable(TOO_MANY_PIXELS)
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((max(size), max(size)))
    image.info = {"icc_profile": profile}
    return image


def _encode(image: "Image", *, lossless: bool) -> Content:
    output = io.BytesIO()
    if lossless or image.mode == "RGBA":
        image.save(output, "PNG", compress_level=3)
        return Content(output.getvalue(), "image/png", "png")
    image.save(output, "JPEG", quality=88, icc_profile=image.info["icc_profile"])
    return Content(output.getvalue(), "image/jpeg", "jpg")
