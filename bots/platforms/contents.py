"""What a message holds, and how the messages inside a forward become part of the one that brings them."""

import mimetypes
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bots.inbox.incoming import MAX_PHOTOS, OTHER_FILE, UNOPENED, Incoming, IncomingFile
from bots.models import Attachment, Message

DEEPEST = 5  # forwards inside forwards


class Content(NamedTuple):
    text: str = ""
    files: tuple[IncomingFile, ...] = ()
    is_forwarded: bool = False


UNREAD = Content(files=(UNOPENED,))
STICKER = Content(files=(OTHER_FILE,))


def photo(source: str) -> Content:
    return Content(files=(IncomingFile(source=source),))


def voice(source: str) -> Content:
    return Content(files=(IncomingFile(source=source, kind=Attachment.Kind.VOICE),))


def named_file(name: str, source: str) -> Content:
    """People send a photo as a file to keep it sharp."""
    is_picture = (mimetypes.guess_type(f"_{name[-10:]}")[0] or "").startswith("image/")
    return photo(source) if is_picture and source else UNREAD


def joined(parts: Iterable[Content], separator: str = "\n") -> Content:
    """A sticker leaves its placeholder only where there is nothing else."""
    parts = list(parts)
    texts = (f"\n{part.text}\n" if part.is_forwarded and not separator else part.text for part in parts)
    text = separator.join(filter(None, texts)).strip()
    found = [file for part in parts for file in part.files]
    files = [file for file in found if file.kind != Attachment.Kind.OTHER]
    files += [UNOPENED] * (UNOPENED in found)
    return Content(
        text, tuple(files if text or files else found[:1]), any(part.is_forwarded for part in parts)
    )


def forward(messages: Iterable[Content]) -> Content:
    """Their words, a line each, and their first photos. Any other file, or an empty forward, is for staff."""
    text, files, _ = joined(list(messages) or [UNREAD])
    photos = [file for file in files if file.kind == Attachment.Kind.PHOTO][:MAX_PHOTOS]
    rest = [UNOPENED] if any(file not in (*photos, OTHER_FILE) for file in files) else []
    return Content(text, (*photos, *rest) or files, is_forwarded=True)


def preview(lines: Iterable[str]) -> Content:
    """The few lines of "name: words" that a forward shows while it is closed."""
    return forward([*(Content(re.sub(r"^[^:：]{1,40}[:：]\s*", "", line)) for line in lines), UNREAD])


def recall(conversation: str, message_id: str, *, at: datetime | None, by: str = "") -> Incoming:
    return Incoming(
        kind=Message.Kind.RECALL,
        conversation=conversation,
        sender=by,
        message_id=message_id,
        delivery_key=f"recall:{message_id}",
        sent_at=at,
    )
