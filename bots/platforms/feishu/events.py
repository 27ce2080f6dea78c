"""Feishu's events as `Incoming` values."""

import re
from collections.abc import Callable
from urllib.parse import quote

from bots.inbox.incoming import OTHER_FILE, Incoming, IncomingFile
from bots.models import Attachment, Message
from bots.platforms.payloads import Payload

_PLACEHOLDER = re.compile(r"@_(?:user_\d+|all)")


def read_event(payload: Payload, *, own_id: Callable[[], str]) -> Incoming | None:
    """`own_id` may cost a call, so it is asked only of a message that mentions somebody."""
    event = payload["event"]
    match payload["header"]["event_type"].text:
        case "im.message.receive_v1":
            return _read_message(event["message"], event["sender"], own_id)
        case "im.message.recalled_v1":
            return Incoming(
                kind=Message.Kind.RECALL,
                conversation=event["chat_id"].text,
                sender="",
                message_id=event["message_id"].text,
                delivery_key=f"recall:{event['message_id'].text}",
                sent_at=event["recall_time"].time(per_second=1000),
            )
    return None


def _read_message(message: Payload, sender: Payload, own_id: Callable[[], str]) -> Incoming:
    incoming = Incoming(
        conversation=message["chat_id"].text,
        is_direct=message["chat_type"].text == "p2p",
        sender=sender["sender_id"]["open_id"].text,
        sender_is_bot=sender["sender_type"].text in ("app", "bot"),
        message_id=message["message_id"].text,
        sent_at=message["create_time"].time(per_second=1000),
        topic=message["thread_id"].text,
        quoted_id=message["parent_id"].text,
    )
    text = _read_content(message["message_type"].text, Payload.parse(message["content"].text), incoming)

    names = {"@_all": "@all"}
    if mentions := message["mentions"].items:
        me = own_id()
        for mention in mentions:
            is_me = mention["id"]["open_id"].text == me if me else _seems_to_be_me(mention, text)
            names[mention["key"].text] = "" if is_me else f"@{mention['name'].text}"
            incoming.mentioned |= is_me
    incoming.text = _PLACEHOLDER.sub(lambda found: names.get(found[0], found[0]), text).strip()
    return incoming


def _seems_to_be_me(mention: Payload, text: str) -> bool:
    """While the bot's own id is not known: any bot, or where no type is given, whoever opens the message."""
    if kind := mention["mentioned_type"].text:
        return kind == "bot"
    opening = _PLACEHOLDER.match(text.lstrip())
    return opening is not None and opening[0] == mention["key"].text != "@_all"


def _read_content(kind: str, content: Payload, incoming: Incoming) -> str:
    """Returns the text, and notes the files on `incoming`."""
    match kind:
        case "text":
            return content["text"].text
        case "post":
            return _read_post(content, incoming)
        case "image":
            incoming.files.append(_photo(content, incoming))
        case "audio":
            source = _resource(incoming, content["file_key"].text, "file")
            incoming.files.append(IncomingFile(source=source, kind=Attachment.Kind.VOICE))
        case _:
            incoming.files.append(OTHER_FILE)
    return ""


def _read_post(post: Payload, incoming: Incoming) -> str:
    if not post["content"] and isinstance(post.value, dict):  # it is wrapped in its language
        post = next((post[language] for language in post.value if post[language]["content"]), post)
    lines = ["".join(_read_element(each, incoming) for each in line.items) for line in post["content"].items]
    return "\n".join(line for line in [post["title"].text, *lines] if line)


def _read_element(element: Payload, incoming: Incoming) -> str:
    match element["tag"].text:
        case "at":
            key = element["user_id"].text
            return key if _PLACEHOLDER.fullmatch(key) else f"@{element['user_name'].text}"
        case "a" if element["href"].text != element["text"].text:
            return f"{element['text'].text} ({element['href'].text})"
        case "img":
            incoming.files.append(_photo(element, incoming))
        case "media":
            incoming.files.append(OTHER_FILE)
    return element["text"].text


def _photo(content: Payload, incoming: Incoming) -> IncomingFile:
    return IncomingFile(source=_resource(incoming, content["image_key"].text, "image"))


def _resource(incoming: Incoming, key: str, kind: str) -> str:
    return f"im/v1/messages/{quote(incoming.message_id, safe='')}/resources/{quote(key, safe='')}?type={kind}"
