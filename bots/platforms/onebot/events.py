"""OneBot v11 events as `Incoming` values."""

from bots.inbox.incoming import Incoming
from bots.platforms.contents import recall
from bots.platforms.onebot.segments import OpenForward, read_segments, segments_of
from bots.platforms.payloads import Payload

DIRECT = "private:"  # a person and a group may have the same number


def read_event(event: Payload, open_forward: OpenForward = lambda _: Payload()) -> Incoming | None:
    if event["post_type"].text == "message":
        return read_message(event, self_id=event["self_id"].text, open_forward=open_forward)
    if event["notice_type"].text in ("group_recall", "friend_recall"):
        sender = event["user_id"].text
        conversation = event["group_id"].text or DIRECT + sender
        return recall(conversation, event["message_id"].text, at=event["time"].time(), by=sender)
    return None


def read_message(event: Payload, *, self_id: str, open_forward: OpenForward) -> Incoming | None:
    sender = event["user_id"].text or event["sender"]["user_id"].text
    if sender == self_id:
        return None
    is_direct = event["message_type"].text == "private"
    anonymous, message_id = event["anonymous"], event["message_id"].text
    segments = segments_of(event["message"])
    others = [each for each in segments if (each["type"].text, each["data"]["qq"].text) != ("at", self_id)]
    text, files, is_forwarded = read_segments(others, open_forward)
    return Incoming(
        conversation=DIRECT + sender if is_direct else event["group_id"].text,
        conversation_title=event["group_name"].text,
        is_direct=is_direct,
        sender=f"anonymous:{anonymous['id'].text}" if anonymous else sender,
        sender_name=anonymous["name"].text
        or event["sender"]["card"].text
        or event["sender"]["nickname"].text,
        text=text,
        files=list(files),
        is_forwarded=is_forwarded,
        mentioned=len(others) < len(segments),
        quoted_id=next((each["data"]["id"].text for each in segments if each["type"].text == "reply"), ""),
        message_id=message_id,
        # The id is a short hash, which two messages can share.
        delivery_key=message_id and f"{message_id}:{sender}",
        sent_at=event["time"].time(),
    )
