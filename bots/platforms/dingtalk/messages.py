"""A DingTalk robot's messages as `Incoming` values."""

import json

from bots.inbox.incoming import Incoming
from bots.platforms.contents import (
    DEEPEST,
    UNREAD,
    Content,
    forward,
    joined,
    named_file,
    photo,
    preview,
    voice,
)
from bots.platforms.payloads import Payload


def read_message(message: Payload) -> Incoming:
    said, content = message["text"].decoded, message["content"].decoded
    own = _read_content(message["msgtype"].text, said or content or message["richText"])
    quote = (said["repliedMsg"] or content["repliedMsg"]).decoded
    quoted = _read_inner(quote) if quote else Content()
    quoted_id = quote["msgId"].text or message["originalMsgId"].text
    if quoted.is_forwarded:  # in a group, a forward can reach a robot only by being quoted
        own, quoted, quoted_id = joined([own, quoted]), Content(), ""
    elif quoted != UNREAD or quote["msgType"].text in ("video", "file"):  # the bot's own come empty
        own = joined([own, Content(files=quoted.files)])
    return_address = {
        "webhook": message["sessionWebhook"].text,
        "expires": message["sessionWebhookExpiredTime"].number,
    }
    return Incoming(
        conversation=message["conversationId"].text,
        conversation_title=message["conversationTitle"].text,
        is_direct=message["conversationType"].text == "1",
        sender=message["senderStaffId"].text or message["senderId"].text,  # an outsider has no staff id
        sender_name=message["senderNick"].text,
        text=own.text,
        files=list(own.files),
        is_forwarded=own.is_forwarded,
        mentioned=True,
        message_id=message["msgId"].text,
        sent_at=message["createAt"].time(per_second=1000),
        # Words come first, because the bot never learns the ids of its own messages.
        quoted_id="" if quoted.text else quoted_id,
        quoted_text=quoted.text,
        return_address=json.dumps(return_address),
    )


def _read_inner(message: Payload, depth: int = 0) -> Content:
    """A quoted or a forwarded message, which has its fields under `content` or beside its type."""
    kind, content = (message["msgType"] or message["msgtype"]).text or "text", message["content"].decoded
    is_words = kind in ("text", "markdown")
    return _read_content(kind, content if content and (is_words or not content.text) else message, depth)


def _read_content(kind: str, content: Payload, depth: int = 0) -> Content:
    code = (content["downloadCode"] or content["pictureDownloadCode"] or content["pictureUrl"]).text
    match kind:
        case "text" | "markdown" | "reply":
            return Content(_words(content).strip())
        case "picture" if code:
            return photo(code)
        case "file":
            return named_file(content["fileName"].text, code)
        case "richText":
            items = (content["richText"] or content["richTextList"]).items
            return joined(map(_read_rich_item, items), "")
        case "audio" if content["recognition"]:
            return Content(content["recognition"].text)
        case "audio":
            return voice(code)
        case "actionCard":
            return forward([Content(content["title"].text), Content(content["text"].text), UNREAD])
        case "chatRecord" if depth < DEEPEST:
            return _read_record(content, depth)
    return UNREAD


def _read_rich_item(item: Payload) -> Content:
    if words := _words(item):
        return Content(words)
    kind = (item["type"] or item["msgType"]).text or "picture"
    return _read_content(kind, item) if kind in ("picture", "file", "text") else UNREAD


def _read_record(record: Payload, depth: int) -> Content:
    """DingTalk may leave messages out of it, or give only its summary."""
    summary = record["summary"].decoded
    lines = [each.text for each in summary.items] or summary.text.splitlines()
    messages = [_read_inner(each, depth + 1) for each in record["chatRecord"].decoded.items]
    return forward(messages + [UNREAD] * (len(messages) < len(lines))) if messages else preview(lines)


def _words(content: Payload) -> str:
    """A message and a quote of it keep them under different names."""
    return content["content"].text or content["text"].text or content.text
