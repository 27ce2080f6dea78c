"""Slack's events as `Incoming` values."""

import re
from collections.abc import Callable

from bots.inbox.incoming import Incoming
from bots.models import Message
from bots.platforms.contents import STICKER, UNREAD, Content, forward, joined, photo, recall, voice
from bots.platforms.payloads import Payload
from bots.platforms.slack import forms
from bots.platforms.slack.markup import mrkdwn_of, plain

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
    "huddle_",
)


def read_event(
    event: Payload,
    *,
    me: Payload,
    name_of: Callable[[str], str] = lambda user: "",
    file_of: Callable[[str], Payload] = lambda file: Payload(),
) -> Incoming | None:
    """`me` is what `auth.test` answered. The other two look up what an event gives only the id of."""
    subtype, channel = event["subtype"].text, event["channel"].text
    if event["type"].text not in ("message", "app_mention") or subtype.startswith(_NOTICES):
        return None
    # A deleted message that has a thread is "changed" into a tombstone.
    if subtype == "message_deleted" or event["message"]["subtype"].text == "tombstone":
        return recall(channel, event["deleted_ts"].text or event["message"]["ts"].text, at=event["ts"].time())

    message = event["message"] if subtype == "message_changed" else event
    sender, own_ids = message["user"].text or message["bot_id"].text, (me["user_id"].text, me["bot_id"].text)
    if sender in own_ids:
        return None
    mrkdwn, at_me = _mrkdwn(message), re.compile(rf"<@{re.escape(own_ids[0])}(?:\|[^<>]*)?>")
    mentioned, mrkdwn = bool(at_me.search(mrkdwn)), at_me.sub("", mrkdwn)
    if is_form := forms.is_from_workflow(message):
        # Without a name each is a stranger's, or it would be read as a correction of the one before.
        submitter = forms.submitter_in(mrkdwn)
        sender, mentioned = submitter or f"form:{message['ts'].text}", mentioned or bool(submitter)
        mrkdwn = forms.answers_in(mrkdwn)

    def read(mrkdwn: str, message: Payload) -> Content:
        files = [_read_file(each, file_of) for each in message["files"].items]
        words = plain(mrkdwn, name_of=name_of)
        return joined([Content(words), *files, *[STICKER] * bool(mrkdwn.strip())])

    shares = [each for each in message["attachments"].items if each["is_share"] or each["is_msg_unfurl"]]
    shared = [read(_mrkdwn(each), each) for each in shares if each["author_id"].text != own_ids[0]]
    content = joined([read(mrkdwn, message), *(forward([each if any(each) else UNREAD]) for each in shared)])
    thread = message["thread_ts"].text
    shared_from_here = (each["ts"].text for each in shares if each["channel_id"].text == channel)
    incoming = Incoming(
        conversation=channel,
        is_direct=event["channel_type"].text == "im",
        sender=sender,
        sender_name="" if is_form and submitter else message["username"].text,
        sender_is_bot=bool(message["bot_id"]) and not is_form,
        text=content.text,
        is_forwarded=is_form or content.is_forwarded,
        mentioned=mentioned,
        message_id=message["ts"].text,  # the same in both copies of a mention
        sent_at=event["ts"].time(),
        topic=thread,
        quoted_id=thread if thread not in ("", message["ts"].text) else next(shared_from_here, ""),
    )
    if subtype == "message_changed":
        incoming.kind, incoming.delivery_key = Message.Kind.EDIT, f"edit:{event['ts'].text}"
    else:
        incoming.files = list((content if any(content) or message["text"] or shares else UNREAD).files)
    return incoming


def _mrkdwn(message: Payload) -> str:
    """A person's `text` is all that they wrote. A bot's may be no more than the words of a notification."""
    inner = [each["message"]["blocks"] for each in message["message_blocks"].items]
    text, blocks = message["text"].text, "\n".join(map(mrkdwn_of, inner or [message["blocks"]]))
    if not message["bot_id"]:
        return text or blocks
    lines = [blocks or text]
    for attachment in message["attachments"].items:
        if not attachment["from_url"]:  # which a link's preview has
            lines += [attachment["text"].text, mrkdwn_of(attachment["blocks"])]
            lines += [f"*{each['title'].text}*\n{each['value'].text}" for each in attachment["fields"].items]
    return "\n".join(filter(None, lines))


def _read_file(file: Payload, file_of: Callable[[str], Payload]) -> Content:
    if file["file_access"].text == "check_file_info":  # in a channel that is shared with another workspace
        file = file_of(file["id"].text) or file
        if not file["mimetype"]:
            return photo(file["id"].text)  # most are, and its download asks again
    is_clip = file["subtype"].text == "slack_audio"  # whose type may say video
    read = voice if is_clip else {"image": photo, "audio": voice}.get(file["mimetype"].text.partition("/")[0])
    return read(file["url_private"].text) if read else UNREAD
