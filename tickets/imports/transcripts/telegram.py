"""Telegram Desktop's export as JSON, of one chat or of a whole account."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tickets.imports.transcripts.lines import END_OF_A_NAME, Body, Entry, Kind, Problem
from tickets.imports.transcripts.stamps import read_stamp


class Piece(BaseModel):
    type: str = ""
    text: str

    def __str__(self) -> str:
        return f"@{self.text}{END_OF_A_NAME}" if self.type == "mention_name" else self.text


class ExportedMessage(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = ""
    type: str = "message"
    date: str | None = None  # on the exporting computer's clock, and all that older exports have
    date_unixtime: str | None = None
    name: str | None = Field(None, alias="from")  # null for a deleted account
    from_id: str | None = None
    text: str | list[str | Piece] | None = None
    photo: str | None = None
    file: str | None = None
    media_type: str | None = None
    mime_type: str | None = None
    edited: str | None = None
    reply_to_message_id: str | None = None

    @property
    def body(self) -> Body:
        if self.type == "service":
            return Body(kind=Kind.SYSTEM)
        pieces = self.text if isinstance(self.text, list) else [self.text or ""]
        text = "".join(map(str, pieces))
        is_image_file = not self.media_type and (self.mime_type or "").startswith("image/")
        is_photo = bool(self.photo) or is_image_file or self.media_type == "video_file"
        attachment = "" if is_photo else self.media_type or ("file" if self.file else "")
        return Body(text, int(is_photo), attachment, edited=bool(self.edited))


def is_export(document: dict[str, Any]) -> bool:
    """A plain list of messages may be wrapped in `messages` too, so one of Telegram's own keys must show."""
    messages = [each for chat in _chats(document) for each in chat["messages"] if isinstance(each, dict)]
    return any(
        "date_unixtime" in each or "from_id" in each or {"from", "type"} <= {*each} for each in messages
    )


def _chats(document: dict[str, Any]) -> list[dict[str, Any]]:
    found = [document]
    for folder in (document.get("chats"), document.get("left_chats")):
        if isinstance(folder, dict) and isinstance(folder.get("list"), list):
            found += folder["list"]
    return [chat for chat in found if isinstance(chat, dict) and isinstance(chat.get("messages"), list)]


def entries(document: dict[str, Any]) -> Iterator[Entry | Problem]:
    number, names = 0, Counter[str]()
    for chat in _chats(document):
        name = str(chat.get("name") or chat.get("type") or "")
        names[name] += 1
        for record in chat["messages"]:
            number += 1
            yield _entry(number, record, name if names[name] == 1 else f"{name} ({names[name]})")


def _entry(number: int, record: object, chat: str) -> Entry | Problem:
    try:
        message = ExportedMessage.model_validate(record)
    except ValidationError:
        return Problem.of(number, _("it is not a message"), json.dumps(record, ensure_ascii=False))
    if not (stamp := read_stamp(message.date_unixtime or message.date or "")):
        return Problem.of_time(number, json.dumps(record, ensure_ascii=False))
    sender, name = message.from_id or message.name or "", message.name or ""
    reply_to = message.reply_to_message_id or ""
    return Entry(number, stamp, sender, message.body, name, chat, message.id, reply_to)
