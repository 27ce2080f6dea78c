"""OneBot v11 events as `Incoming` values."""

import re

from bots.inbox.incoming import OTHER_FILE, Incoming, IncomingFile
from bots.models import Attachment, Message
from bots.platforms.payloads import Payload

DIRECT = "private:"  # a person and a group may have the same number

_CQ_CODE = re.compile(r"\[CQ:([\w.-]+)((?:,[^,\[\]]*)*)\]")
_ESCAPES = [("&#91;", "["), ("&#93;", "]"), ("&#44;", ","), ("&amp;", "&")]


def read_event(event: Payload) -> Incoming | None:
    if event["post_type"].text == "message":
        return read_message(event, self_id=event["self_id"].text)
    if event["notice_type"].text in ("group_recall", "friend_recall"):
        return Incoming(
            kind=Message.Kind.RECALL,
            conversation=event["group_id"].text or DIRECT + event["user_id"].text,
            sender=event["user_id"].text,
            message_id=event["message_id"].text,
            delivery_key=f"recall:{event['message_id'].text}",
            sent_at=event["time"].time(),
        )
    return None


def read_message(event: Payload, *, self_id: str) -> Incoming | None:
    sender = event["user_id"].text or event["sender"]["user_id"].text
    if sender == self_id:
        return None
    is_direct = event["message_type"].text == "private"
    anonymous, message_id = event["anonymous"], event["message_id"].text
    incoming = Incoming(
        conversation=DIRECT + sender if is_direct else event["group_id"].text,
        conversation_title=event["group_name"].text,
        is_direct=is_direct,
        sender=f"anonymous:{anonymous['id'].text}" if anonymous else sender,
        sender_name=anonymous["name"].text
        or event["sender"]["card"].text
        or event["sender"]["nickname"].text,
        message_id=message_id,
        # The id is a short hash, which two messages can share.
        delivery_key=message_id and f"{message_id}:{sender}",
        sent_at=event["time"].time(),
    )
    pieces = [_read_segment(each, incoming, self_id) for each in segments_of(event["message"])]
    incoming.text = "".join(pieces).strip()
    return incoming


def _read_segment(segment: Payload, incoming: Incoming, self_id: str) -> str:
    """Returns its share of the text, and notes the rest on `incoming`."""
    data = segment["data"]
    match segment["type"].text:
        case "text":
            return data["text"].text
        case "at" if data["qq"].text == self_id:
            incoming.mentioned = True
        case "at":
            return f"@{data['name'].text.lstrip('@') or data['qq'].text}"
        case "reply":
            incoming.quoted_id = data["id"].text
        case "image" if data["sub_type"].number == 1 or data["emoji_id"]:
            incoming.files.append(OTHER_FILE)
        case "image":
            incoming.files.append(IncomingFile(source=data["url"].text or data["file"].text))
        case "record":
            source = data["url"].text or data["file"].text
            incoming.files.append(IncomingFile(source=source, kind=Attachment.Kind.VOICE))
        case "face":
            return data["raw"]["faceText"].text.replace("/", " ")
        case _:
            incoming.files.append(OTHER_FILE)
    return ""


def segments_of(message: Payload) -> list[Payload]:
    """A message is an array of segments, one segment, or a string with CQ codes."""
    if not isinstance(message.value, str):
        return [message] if message["type"] else message.items
    text, *rest = _CQ_CODE.split(message.value)
    segments = [_text_segment(text)]
    for kind, parameters, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pairs = (parameter.partition("=") for parameter in parameters.split(",")[1:])
        data = {name: _unescape(value) for name, _, value in pairs}
        segments += [Payload({"type": kind, "data": data}), _text_segment(text)]
    return [each for each in segments if each["type"].text != "text" or each["data"]["text"]]


def _text_segment(text: str) -> Payload:
    return Payload({"type": "text", "data": {"text": _unescape(text)}})


def _unescape(text: str) -> str:
    for escaped, plain in _ESCAPES:
        text = text.replace(escaped, plain)
    return text
