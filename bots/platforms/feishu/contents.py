"""What each kind of Feishu message holds."""

import re
from urllib.parse import quote

from bots.platforms.contents import STICKER, UNREAD, Content, forward, joined, named_file, photo, voice
from bots.platforms.payloads import Payload

PLACEHOLDER = re.compile(r"@_(?:user_\d+|all)")

_NO_REPORT = ("sticker", "system", "hongbao", "vote", "share_chat", "share_user", "video_chat")


def read_content(kind: str, content: Payload, *, message_id: str) -> Content:
    match kind:
        case "text":
            return Content(content["text"].text)
        case "post":
            return _read_post(content, message_id)
        case "todo":
            return _read_post(content["summary"], message_id)
        case "interactive":  # a card comes in a simpler form, which may leave out any of it
            return forward([_read_post(content, message_id), UNREAD])
        case "location" if content["name"]:
            return Content(content["name"].text)
        case "image":
            return photo(_resource(message_id, content["image_key"], "image"))
        case "audio":
            return voice(_resource(message_id, content["file_key"], "file"))
        case "file":
            return named_file(content["file_name"].text, _resource(message_id, content["file_key"], "file"))
    return STICKER if kind in _NO_REPORT else UNREAD


def read_forward(items: list[Payload]) -> Content:
    """Feishu lists the forward and the messages in it, at any depth. It hands out none of their files."""
    inner = [each for each in items if each["msg_type"].text != "merge_forward"]
    messages = []
    for item in sorted(inner, key=lambda each: each["create_time"].number or 0):
        text, files, _ = read_content(item["msg_type"].text, item["body"]["content"].decoded, message_id="")
        names = {each["key"].text: f"@{each['name'].text}" for each in item["mentions"].items}
        files = files if files in ((), STICKER.files) else UNREAD.files
        messages.append(Content(with_names(text, names), files))
    return forward(messages)


def with_names(text: str, names: dict[str, str]) -> str:
    names = {"@_all": "@all", **names}
    return PLACEHOLDER.sub(lambda found: names.get(found[0], found[0]), text).strip()


def _read_post(post: Payload, message_id: str) -> Content:
    if not post["content"] and isinstance(post.value, dict):  # it may be wrapped in its language
        post = next((post[language] for language in post.value if post[language]["content"]), post)
    lines = [Content(post["title"].text)]
    for line in (post["content"] or post["elements"]).items:
        elements = [_read_element(each, message_id) for each in line.items]
        lines.append(Content("".join(each.text for each in elements)))
        lines += [Content(files=each.files) for each in elements]
    return joined(lines)


def _read_element(element: Payload, message_id: str) -> Content:
    match element["tag"].text:
        case "at":
            key = element["user_id"].text
            return Content(key if PLACEHOLDER.fullmatch(key) else f"@{element['user_name'].text}")
        case "a" if element["href"].text != element["text"].text:
            return Content(f"{element['text'].text} ({element['href'].text})")
        case "img":
            return photo(_resource(message_id, element["image_key"], "image"))
        case "media":
            return UNREAD
        case "button":
            return Content()
    return Content(element["text"].text)


def _resource(message_id: str, key: Payload, kind: str) -> str:
    message, name = (quote(each, safe="", errors="replace") for each in (message_id, key.text))
    return f"im/v1/messages/{message}/resources/{name}?type={kind}"
