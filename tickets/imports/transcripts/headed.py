"""Text in which a line of time and name heads each message: QQ's own export, and those made of WeChat.

消息对象:枫林苑业主群
2026-03-07 15:04:05 3-201 王姐(10001234)
电梯坏了[图片]
"""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from tickets.imports.transcripts.brackets import read_exported
from tickets.imports.transcripts.lines import Body, Entry, Kind, Problem
from tickets.imports.transcripts.stamps import read_stamp

HEAD = re.compile(
    r"\s*(?P<stamp>\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}\D{1,12}\d\d?:\d\d(?P<seconds>:\d\d)?(?:\s?[AaPp][Mm]\b)?)"
    r"(?:\s+|$)(?![-–]\s)(?:【[^】]{1,12}】(?=.*[)）>]$))?(?P<name>.*?)"
    r"(?:[(（](?P<number>\d{5,12})[)）]|<(?P<mail>\S+@\S+)>)?\s*"
)
LONGEST_HEAD = 200
CHAT = re.compile(r"(?:消息对象|訊息對象)[:：](.*)")
FILE_HEADER = re.compile(r"={3,}|(?:消息分组|訊息分組)[:：].*|消息记录（.*）")
SYSTEM_SENDERS = {"", "10000", "1000000", "系统消息"}


def is_qq(lines: list[str]) -> bool:
    top = (line.replace("\xa0", " ") for line in lines[:20])
    return any(FILE_HEADER.fullmatch(line) or ((head := _head(line)) and head["number"]) for line in top)


def count_heads(lines: list[str]) -> int:
    return sum(bool(_head(line)) for line in lines)


def _head(line: str) -> re.Match[str] | None:
    """A private chat gives no numbers. There, the seconds tell a head from a date in somebody's notice."""
    head = HEAD.fullmatch(line) if len(line := line.strip()) <= LONGEST_HEAD else None
    return head if head and (head["number"] or head["mail"] or head["seconds"]) else None


def entries(text: str) -> Iterator[Entry | Problem]:
    lines = text.replace("\xa0", " ").splitlines()
    chat, index = "", 0
    while index < len(lines):
        line, index = lines[index].strip(), index + 1
        if head := _head(line):
            start = index
            while index < len(lines) and not _ends_a_message(lines, index):
                index += 1
            yield _entry(start, head, "\n".join(each.strip() for each in lines[start:index]), chat)
        elif named := CHAT.fullmatch(line):
            chat = named[1].strip()
        elif line and not FILE_HEADER.fullmatch(line):
            yield Problem.of(index, _("it comes before the first message"), line)


def _ends_a_message(lines: list[str], index: int) -> bool:
    """The next head does, and so does the rule above the next chat's name."""
    if lines[index].startswith("==="):
        return any(line.startswith(("消息分组", "消息对象", "訊息")) for line in lines[index + 1 : index + 3])
    head = _head(lines[index])
    return bool(head and (head["name"] or head["number"] or head["mail"] or not lines[index - 1].strip()))


def _entry(number: int, head: re.Match[str], text: str, chat: str) -> Entry | Problem:
    if not (stamp := read_stamp(head["stamp"])):
        return Problem.of_time(number, f"{head.string} {text}")
    name = re.sub("^'(.*)'$", r"\1", head["name"].strip())  # WeFlow quotes it
    sender, body = head["number"] or head["mail"] or name, read_exported(text)
    if sender == name and not text.strip():  # WeChatMsg writes a notice in the name's place
        sender, body = "", read_exported(name)
    if sender in SYSTEM_SENDERS and body.kind is Kind.MESSAGE:
        body = Body(kind=Kind.SYSTEM)
    return Entry(number, stamp, sender, body, name, chat)
