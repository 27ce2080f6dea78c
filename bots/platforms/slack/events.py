"""Slack's events as `Incoming` values."""

import re

from bots.inbox.incoming import OTHER_FILE, Incoming, IncomingFile
from bots.models import Attachment, Message
from bots.platforms.payloads import Payload

# Subtypes that Slack itself writes, by how they begin.
_NOTICES = (
    "channel_",
    "group_",
    "pinned_",
    "unpinned_",
    "bot_add",
    "bot_remove",
    "reminder_",
    "message_replied",
)
_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def read_event(event: Payload, *, me: Payload) -> Incoming | None:
    """`me` is what `auth.test` answered."""
    subtype, channel = event["subtype"].text, event["channel"].text
    if event["type"].text not in ("message", "app_mention") or subtype.startswith(_NOTICES):
        return None
    # A deleted message that has a thread is "changed" into a tombstone.
    if subtype == "message_deleted" or event["message"]["subtype"].text == "tombstone":
        deleted = event["deleted_ts"].text or event["message"]["ts"].text
        return Incoming(
            kind=Message.Kind.RECALL,
            conversation=channel,
            sender="",
            message_id=deleted,
            delivery_key=f"recall:{deleted}",
            sent_at=event["ts"].time(),
        )

    message = event["message"] if subtype == "message_changed" else event
    sender, own_ids = message["user"].text or message["bot_id"].text, (me["user_id"].text, me["bot_id"].text)
    if sender in own_ids:
        return None
    text, mentioned = _read_text(message["text"].text, me["user_id"].text)
    thread = message["thread_ts"].text
    incoming = Incoming(
        conversation=channel,
        is_direct=event["channel_type"].text == "im",
        sender=sender,
        sender_name=message["username"].text,
        sender_is_bot=bool(message["bot_id"]),
        text=text,
        mentioned=mentioned,
        message_id=message["ts"].text,  # the same in both copies of a mention
        sent_at=event["ts"].time(),
        topic=thread,
        quoted_id=thread if thread != message["ts"].text else "",
    )
    if subtype == "message_changed":
        incoming.kind, incoming.delivery_key = Message.Kind.EDIT, f"edit:{event['ts'].text}"
    else:
        incoming.files = [_read_file(file) for file in message["files"].items]
        if not (message["text"] or incoming.files):
            incoming.files = [OTHER_FILE]
    return incoming


def _read_text(text: str, own_id: str) -> tuple[str, bool]:
    def plain(tag: re.Match[str]) -> str:
        target, label = tag[1], tag[2] or ""
        if target == f"@{own_id}":
            return ""
        if target.startswith(("@", "#")):
            return target[0] + (label or target[1:])
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        return f"{label} ({target})" if label and label not in target else label or target

    mentioned = any(tag[1] == f"@{own_id}" for tag in _TAG.finditer(text))
    words = _TAG.sub(plain, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return words.strip(), mentioned


def _read_file(file: Payload) -> IncomingFile:
    kinds = {"image": Attachment.Kind.PHOTO, "audio": Attachment.Kind.VOICE}
    kind = kinds.get(file["mimetype"].text.partition("/")[0])
    return IncomingFile(source=file["url_private"].text, kind=kind) if kind else OTHER_FILE
