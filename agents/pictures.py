"""Pictures as the agent sees them. Whoever calls the agent says where they are kept."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from common import pictures
from common.deadlines import Deadline, release_connection

READ_SECONDS = 15
LONGEST_SIDE = 1024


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
def _decoding() -> Iterator[None]:
    try:
        yield
    except pictures.TooManyPixels as error:
        raise PictureError("it is too large") from error
    except pictures.NotAPicture as error:
        raise PictureError("it is not a readable picture") from error


@_decoding()
def content_type_of(content: bytes) -> str:
    return f"image/{pictures.format_of(io.BytesIO(content)).lower()}"


@_decoding()
def scaled_jpeg(content: bytes) -> bytes:
    """Upright, at most LONGEST_SIDE across, and without the camera's metadata."""
    write = partial(pictures.jpeg, quality=85)
    return pictures.rewrite(io.BytesIO(content), write, pixels=LONGEST_SIDE**2, side=LONGEST_SIDE)


def data_uri(picture: Picture, deadline: Deadline) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(scaled_jpeg(read_picture(picture, deadline))).decode()
