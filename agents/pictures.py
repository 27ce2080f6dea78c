"""Pictures as the agent sees them. Whoever calls the agent says where they are kept."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from common.deadlines import Deadline, release_connection

if TYPE_CHECKING:
    from PIL import Image

READ_SECONDS = 15
LONGEST_SIDE = 1024
MAX_PIXELS = 110_000_000


class PictureError(Exception):
    """The picture cannot be had. The model reads the message, so keep links and secrets out of it."""


class Picture(Protocol):
    @property
    def name(self) -> str:
        """Stable and unique, of letters, digits, `-` and `_`, such as "photo-17"."""

    @property
    def content_type(self) -> str: ...

    def read(self, *, timeout: float) -> bytes:
        """The stored copy, else a download that takes at most `timeout` seconds. Raises PictureError."""

    def signed_url(self) -> str:
        """A short-lived absolute link to this site. Raises PictureError."""


@dataclass(frozen=True)
class MemoryPicture:
    """A picture that lasts for one run, such as one that a tool returned."""

    name: str
    content_type: str
    content: bytes = field(repr=False)

    def read(self, *, timeout: float) -> bytes:
        return self.content

    def signed_url(self) -> str:
        raise PictureError("it has no link; ask for base64")


def read_picture(picture: Picture, deadline: Deadline) -> bytes:
    if deadline.passed:
        raise PictureError("there was no time left to fetch it")
    release_connection()
    try:
        return picture.read(timeout=deadline.within(READ_SECONDS).remaining)
    except OSError as error:
        raise PictureError("its file cannot be read") from error


@contextmanager
def _opened(content: bytes) -> Iterator["Image.Image"]:
    from PIL import Image

    formats = ["JPEG", "PNG", "GIF", "WEBP", "BMP"]
    if content[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ["HEIF", "AVIF"]
    try:
        with Image.open(io.BytesIO(content), formats=formats) as image:
            if image.width * image.height > MAX_PIXELS:
                raise PictureError("it is too large")
            yield image
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise PictureError("it is not a readable picture") from error


def content_type_of(content: bytes) -> str:
    with _opened(content) as image:
        return f"image/{image.format}".lower().replace("mpo", "jpeg")


def scaled_jpeg(content: bytes) -> bytes:
    """Upright, at most LONGEST_SIDE across, and without the camera's metadata."""
    from PIL import Image, ImageOps

    with _opened(content) as original:
        original.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(original).convert("RGBA")
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=85)
    return output.getvalue()


def data_uri(picture: Picture, deadline: Deadline) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(scaled_jpeg(read_picture(picture, deadline))).decode()
