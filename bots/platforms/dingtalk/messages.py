"""A DingTalk robot's messages as `Incoming` values."""

import json

from bots.inbox.incoming import OTHER_FILE, Incoming, IncomingFile
from bots.models import Attachment
from bots.platforms.payloads import Payload


def read_message(message: Payload) -> Incoming:
    kind = message["msgtype"].text
    text, files = _read_content(kind, message["text"] if kind == "text" else message["content"])
    quoted = message["text"]["repliedMsg"]
    quoted_text, quoted_files = (
        _read_content(quoted["msgType"].text or "text", quoted["content"]) if quoted else ("", [])
    )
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
        text=text,
        files=files + [file for file in quoted_files if file is not OTHER_FILE],
        mentioned=True,
        message_id=message["msgId"].text,
        sent_at=message["createAt"].time(per_second=1000),
        # Words come first, because the bot never learns the ids of its own messages.
        quoted_id="" if quoted_text else quoted["msgId"].text or message["originalMsgId"].text,
        quoted_text=quoted_text,
        return_address=json.dumps(return_address),
    )


def _read_content(kind: str, content: Payload) -> tuple[str, list[IncomingFile]]:
    code = content["downloadCode"].text
    match kind:
        case "text" | "markdown":
            return _words(content).strip(), []
        case "picture":
            return "", [IncomingFile(source=code)]
        case "richText":
            items = content["richText"].items
            photos = [
                IncomingFile(source=each["downloadCode"].text) for each in items if each["downloadCode"]
            ]
            return "".join(map(_words, items)).strip(), photos
        case "audio" if content["recognition"]:
            return content["recognition"].text, []
        case "audio":
            return "", [IncomingFile(source=code, kind=Attachment.Kind.VOICE)]
    return "", [OTHER_FILE]


def _words(content: Payload) -> str:
    """A message and a quote of it keep them under different names."""
    return content["content"].text or content["text"].text or content.text
