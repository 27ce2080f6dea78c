"""Telegram's updates as `Incoming` values.

A message's id here is "chat:number", because numbers start again when a group becomes a supergroup.
"""

from collections.abc import Iterator
from itertools import groupby

from bots.inbox.incoming import Incoming
from bots.models import Message
from bots.platforms.contents import STICKER, UNREAD, Content, photo, voice
from bots.platforms.payloads import Payload

# What Telegram itself writes into a chat, by a word of its field's name.
_NOTICES = ("new_chat_", "left_chat_", "delete_chat_", "migrate_", "pinned_", "video_chat_", "forum_topic_")
_MORE_NOTICES = ("chat_created", "auto_delete_timer", "boost_added", "chat_background", "write_access")
_NO_REPORT = ("sticker", "animation", "dice", "poll", "game", "contact")


def album_of(update: Payload) -> str:
    return update["message"]["media_group_id"].text


def by_album(updates: list[Payload]) -> Iterator[list[Payload]]:
    """Each update alone, but those of an album together."""
    for _, together in groupby(updates, key=lambda update: album_of(update) or id(update)):
        yield list(together)


def read_updates(together: list[Payload], *, me: Payload) -> Incoming | None:
    """One update, or an album's, as one message."""
    first, *rest = [_read_update(update, me) for update in together]
    for part in rest:
        if first and part:
            first.text = f"{first.text}\n{part.text}".strip()
            first.files += part.files
            first.mentioned |= part.mentioned
    return first


def read_move(update: Payload) -> tuple[str, str] | None:
    """The old and the new id of a group that has become a supergroup."""
    message = update["message"]
    chat = message["chat"]["id"].text
    if new := message["migrate_to_chat_id"].text:
        return chat, new
    return (old, chat) if (old := message["migrate_from_chat_id"].text) else None


def _read_update(update: Payload, me: Payload) -> Incoming | None:
    message = update["message"] or update["edited_message"]
    if not message["chat"] or any(
        word in name for name in message.value for word in _NOTICES + _MORE_NOTICES
    ):
        return None
    chat = message["chat"]
    # An anonymous administrator writes as the group, and has a made-up `from`.
    sender = message["sender_chat"] or message["from"]
    text, mentioned = _read_text(message, me)
    incoming = Incoming(
        conversation=chat["id"].text,
        conversation_title=chat["title"].text,
        is_direct=chat["type"].text == "private",
        sender=sender["id"].text,
        sender_name=sender["title"].text or f"{sender['first_name'].text} {sender['last_name'].text}".strip(),
        sender_is_bot=sender["is_bot"].value is True,
        text=text,
        is_forwarded=bool(message["forward_origin"]),
        mentioned=mentioned,
        message_id=f"{chat['id'].text}:{message['message_id'].text}",
        sent_at=(message["edit_date"] or message["date"]).time(),
        topic=message["message_thread_id"].text if message["is_topic_message"] else "",
    )
    if update["edited_message"]:
        incoming.kind, incoming.delivery_key = Message.Kind.EDIT, f"edit:{update['update_id'].text}"
        return incoming
    incoming.files = list(_attached(message).files)
    if elsewhere := message["external_reply"]:  # to a message of another chat, of which it shows a part
        words = message["quote"]["text"].text
        incoming.text, incoming.is_forwarded = f"{text}\n{words}".strip(), True
        incoming.files += [each for each in _attached(elsewhere).files if each.source or not words]
    quoted = message["reply_to_message"]
    if quoted and not quoted["forum_topic_created"]:  # in a topic, every message "replies" to that notice
        incoming.quoted_id = f"{chat['id'].text}:{quoted['message_id'].text}"
        incoming.mentioned |= quoted["from"]["id"].text == me["id"].text
    return incoming


def _read_text(message: Payload, me: Payload) -> tuple[str, bool]:
    """The text without the bot's name, and whether that was in it. Entities count in UTF-16 units."""
    units = _words(message).encode("utf-16-le", "surrogatepass")
    entities = (message["entities"] or message["caption_entities"]).items
    handle, mentioned = f"@{me['username'].text}".lower(), False
    for entity in sorted(entities, key=lambda each: each["offset"].number or 0, reverse=True):
        start = 2 * (entity["offset"].number or 0)
        end = start + 2 * (entity["length"].number or 0)
        words = units[start:end].decode("utf-16-le", "replace").lower()
        match entity["type"].text:
            case "mention" if words == handle:
                pass
            case "text_mention" if entity["user"]["id"].text == me["id"].text:
                pass
            case "bot_command" if words.endswith(handle):
                start = end - 2 * len(handle)
            case _:
                continue
        units, mentioned = units[:start] + units[end:], True
    return units.decode("utf-16-le", "replace").strip(), mentioned


def _words(message: Payload) -> str:
    checklist = message["checklist"]
    parts = [message["text"], message["caption"], message["venue"]["title"], checklist["title"]]
    parts += [task["text"] for task in checklist["tasks"].items]
    return "\n".join(part.text for part in parts if part)


def _attached(message: Payload) -> Content:
    if sizes := message["photo"].items:
        return photo(max(sizes, key=lambda size: size["width"].number or 0)["file_id"].text)
    if message["document"]["mime_type"].text.startswith("image/") and not message["animation"]:
        return photo(message["document"]["file_id"].text)
    if message["voice"]:
        return voice(message["voice"]["file_id"].text)
    if message["text"] or message["venue"] or message["checklist"]:
        return Content()
    return STICKER if any(message[kind] for kind in _NO_REPORT) else UNREAD
