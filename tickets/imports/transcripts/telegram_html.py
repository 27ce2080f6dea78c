"""Telegram Desktop's export as web pages, which is its default. A page holds 1,000 messages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser

from django.utils.translation import gettext as _

from tickets.imports.transcripts.lines import END_OF_A_NAME, Body, Entry, Kind, Problem
from tickets.imports.transcripts.stamps import read_stamp

DAY_FIRST = re.compile(r"^(\d\d)\.(\d\d)\.(\d{4})")
MENTION = re.compile(r'<a href="" onclick="return ShowMentionName\(\)">([^<]*)</a>')
REPLY = re.compile(r"#go_to_message(\d+)")
PHOTOS = {"photo_wrap", "video_file_wrap"}
PHOTOS_LEFT_OUT = {"Photo", "Video file"}  # the title tells these from a sticker and a GIF


class Page(HTMLParser):
    """Collects the texts of each message by the classes of their blocks."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.header: dict[str, str] = defaultdict(str)
        self.messages: list[dict[str, str]] = []
        self.next = ""
        self._blocks = [""]
        self.feed(MENTION.sub(rf"@\1{END_OF_A_NAME}", text))

    @property
    def _current(self) -> dict[str, str]:
        return self.messages[-1] if self.messages else self.header

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        block, link = given.get("class", ""), given.get("href", "")
        classes = set(block.split())
        if "message" in classes:
            self.messages.append(defaultdict(str, id=given.get("id", "").removeprefix("message"), kind=block))
        elif {"date", "pull_right"} <= classes:
            self._current["date"] = given.get("title", "")
        elif "pagination" in classes and self.messages:
            self.next = link
        elif classes & PHOTOS:
            self._current["title bold"] = "Photo"
        elif marks := classes & {"media_wrap", "forwarded"}:
            self._current[marks.pop()] = block
        elif self._blocks[-1] == "reply_to details" and (reply := REPLY.search(link)):
            self._current["reply_to"] = reply[1]
        if tag == "div":
            # The name in a forwarded message is its first author's.
            self._blocks.append("" if block == "from_name" and self._current["forwarded"] else block)
        elif tag == "br":
            self._current[self._blocks[-1]] += "\n"

    def handle_endtag(self, tag: str) -> None:
        if tag == "div" and len(self._blocks) > 1:
            self._blocks.pop()

    def handle_data(self, data: str) -> None:
        self._current[self._blocks[-1]] += data


def is_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r'<div class="history">\s*<', text[:5000]))


def entries(pages: dict[str, str]) -> Iterator[Entry | Problem]:
    """`pages` holds each one's text by its path, in order."""
    number, name = 0, ""
    for path, text in pages.items():
        page, folder = Page(text), path[: path.rfind("/") + 1]
        for message in (each for each in page.messages if not each["id"].startswith("-")):  # a day's heading
            number += 1
            # Only the first message of a run has its sender's name.
            name = message["from_name"].partition(" via @")[0].strip() or name
            yield _entry(number, message, name, page.header["text bold"].strip() or folder)
        if page.next and folder + page.next not in pages:
            reason = _("the chat goes on in another page: zip the whole folder")
            yield Problem.of(number + 1, reason, page.next)


def _entry(number: int, message: dict[str, str], name: str, chat: str) -> Entry | Problem:
    if "service" in message["kind"]:
        return Entry(number, None, "", Body(kind=Kind.SYSTEM))
    if not (stamp := read_stamp(DAY_FIRST.sub(r"\3-\2-\1", message["date"]))):
        return Problem.of_time(number, f"{message['date']} {name}: {message['text']}")
    is_photo = message["title bold"].strip() in PHOTOS_LEFT_OUT
    body = Body(message["text"], int(is_photo), "file" if message["media_wrap"] and not is_photo else "")
    return Entry(number, stamp, name, body, name, chat, message["id"], message["reply_to"])
