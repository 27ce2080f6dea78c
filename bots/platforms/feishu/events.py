"""Feishu's events as `Incoming` values."""

from collections.abc import Callable

from bots.inbox.incoming import Incoming
from bots.platforms.contents import recall
from bots.platforms.feishu.contents import PLACEHOLDER, read_content, read_forward, with_names
from bots.platforms.payloads import Payload

OpenForward = Callable[[str], list[Payload]]


def read_event(
    payload: Payload, *, own_id: Callable[[], str], open_forward: OpenForward = lambda _: []
) -> Incoming | None:
    """`own_id` may cost a call, so it is asked only of a message that mentions somebody."""
    event = payload["event"]
    match payload["header"]["event_type"].text:
        case "im.message.receive_v1":
            return _read_message(event["message"], event["sender"], own_id, open_forward)
        case "im.message.recalled_v1":
            at = event["recall_time"].time(per_second=1000)
            return recall(event["chat_id"].text, event["message_id"].text, at=at)
    return None


def _read_message(
    message: Payload, sender: Payload, own_id: Callable[[], str], open_forward: OpenForward
) -> Incoming:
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
    if (kind := message["message_type"].text) == "merge_forward":
        content = read_forward(open_forward(incoming.message_id))
    else:
        content = read_content(kind, message["content"].decoded, message_id=incoming.message_id)
    text, incoming.files, incoming.is_forwarded = content.text, list(content.files), content.is_forwarded

    names = {}
    if mentions := message["mentions"].items:
        me = own_id()
        for mention in mentions:
            is_me = mention["id"]["open_id"].text == me if me else _seems_to_be_me(mention, text)
            names[mention["key"].text] = "" if is_me else f"@{mention['name'].text}"
            incoming.mentioned |= is_me
    incoming.text = with_names(text, names)
    return incoming


def _seems_to_be_me(mention: Payload, text: str) -> bool:
    """While the bot's own id is not known: any bot, or where no type is given, whoever opens the message."""
    if kind := mention["mentioned_type"].text:
        return kind == "bot"
    opening = PLACEHOLDER.match(text.lstrip())
    return opening is not None and opening[0] == mention["key"].text != "@_all"
