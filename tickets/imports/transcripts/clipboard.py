"""Messages as WeChat and WeCom put them on the clipboard. Each has a head, and its words below.

张三:                          Windows, and phones
张三 2026/3/7 15:04            Mac; the stamp may have the next line to itself
张三@微信@微信联系人 3/7 15:04:05   WeCom
张三  15:04                    a forwarded record, under "———  2026-03-07  ———"
张三: 灯坏了                    one line a message
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from itertools import pairwise

from tickets.imports.transcripts import whatsapp
from tickets.imports.transcripts.brackets import read_body
from tickets.imports.transcripts.dates import Clock, Order
from tickets.imports.transcripts.lines import Kind
from tickets.imports.transcripts.stamps import read_stamp

NAME = r"(?P<name>\S.{0,59}?)"
DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?/\d\d?|\d\d-\d\d|\d\d?月\d\d?日"
TIME = r"(?:(?:[上中下]午|[早晚]上|凌晨|傍晚) ?)?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
DAYS_AGO = {"今天": 0, "Today": 0, "昨天": 1, "Yesterday": 1, "前天": 2}
STAMP = rf"(?:(?P<date>{DATE}|{'|'.join(DAYS_AGO)}),? ?)?(?P<time>{TIME})"
STAMPED = re.compile(rf"{NAME}(?: |(?<=联系人)){STAMP}")
STAMP_ALONE = re.compile(STAMP)
COLON = re.compile(rf"{NAME} ?(?P<colon>[:：])")
ONE_LINE = re.compile(r"(?P<name>[^:：，,。！!？?]{1,30})(?:：|: |:(?![\d/]))\s?(?P<text>.+)")
SEPARATOR = re.compile(rf"[—–\-─]{{2,}} ?(?P<date>{DATE}) ?[—–\-─]{{2,}}")
PREAMBLE = re.compile(
    r"Dear:?|.*(?:聊天[记記][录錄]如下.*|的聊天[记記][录錄])|(?i:.*chat history (?:for|of|between) .*)"
)
CONTACT = re.compile(r"(?:[@＠]微信(?:联系人)?)+$")
FORM_LABEL = re.compile(
    r"姓名|业主|住户|(?:来电|报修|联系)人?|(?:联系)?(?:电话|方式)|手机|地[址点]|位置|房[号间]|"
    r"问题|故障|(?:报修)?内容|.{0,2}时间|备注|"
    r"(?i:name|caller|from|phone|tel|address|location|flat|room|problem|issue|fault|time|notes?)"
)
QUOTE_ABOVE = re.compile(
    r"(?:这是一条引用/回复消息|This is a quote/reply)?[:：]?\s*"
    r"[「“\"][^\n]{1,80}?[:：]\s*(?P<quote>.*?)[」”\"]\n"
    r"(?:- ?){3,}\n(?P<text>.*)",
    re.DOTALL,
)
QUOTE_BELOW = re.compile(r"(?P<text>.*?)\n引用 ?[^\n]{1,80}?的消息 ?[:：]\s*(?P<quote>.*)", re.DOTALL)
NAMED_PICTURE = re.compile(
    r"\[(?:图片|圖片|Photo|Image)"
    r"(?:[:：] ?[^\]\n]{1,120}\]|\](?:\(file:[^)\n]{1,300}\)| ?\S{1,80}\.(?:jpe?g|png|dat)))|"
    r"图片\d{1,3}（可在附件中查看）",
    re.IGNORECASE,
)
VIDEO = re.compile(r"\[(?:小?视频|視頻|影片|video)\]", re.IGNORECASE)  # staff have no file to add for one
CLOCKS_DIFFER_BY = timedelta(minutes=10)


class Shape(StrEnum):
    DATED = "dated"
    TIMED = "timed"
    COLON = "colon"
    ONE_LINE = "one line"


@dataclass(frozen=True)
class Copied:
    """One message. Unlike an export's, it may have no time and no name."""

    name: str = ""
    text: str = ""
    photos: int = 0
    attachment: str = ""
    quote: str = ""
    clock: time | None = None
    day: date | None = None  # only if it was written


@dataclass(frozen=True)
class Head:
    start: int
    end: int
    shape: Shape
    of: Copied


def read(text: str, now: datetime, *, is_name: Callable[[str], bool] = bool) -> list[Copied]:
    """Text without heads is one message. `is_name` tells "Ana: …" from "Kitchen: …". `now` is local."""
    raw = [line.strip() for line in text.strip().splitlines()]
    lines = [" ".join(line.split()) for line in raw]
    if whatsapp.count_heads(lines[:1]):
        chat = whatsapp.read(text, Clock(now.tzinfo or Clock().zone, today=now.date()))
        if chat.lines and not chat.problems:
            local = ((each, each.at.astimezone(now.tzinfo)) for each in chat.lines)
            return [
                Copied(m.name, m.text, m.photos, m.attachment, "", at.time(), at.date()) for m, at in local
            ]
    start = next((n for n, line in enumerate(lines) if line and not PREAMBLE.fullmatch(line)), 0)
    start = start if any(map(SEPARATOR.fullmatch, lines)) or start == 1 else 0
    raw, lines = raw[start:], lines[start:]
    heads = _chosen(list(_possible_heads(lines, now.date(), is_name)), lines)
    heads = [Head(0, 0, Shape.COLON, Copied()), *heads]
    messages = []
    for head, end in zip(heads, [*(each.start for each in heads[1:]), len(lines)], strict=True):
        words = [raw[n] for n in range(head.end, end) if not SEPARATOR.fullmatch(lines[n])]
        if message := _with_body(head.of, "\n".join([head.of.text, *words]).strip()):
            messages.append(message)
    return messages


def moments(messages: list[Copied], now: datetime) -> list[datetime]:
    """When each was said, oldest first. A bare time is the last such before the next message's."""
    found, before = [], now + CLOCKS_DIFFER_BY
    for message in reversed(messages):
        if message.clock is not None:
            at = datetime.combine(message.day or before.date(), message.clock, now.tzinfo)
            before = at - timedelta(days=1) if at > before and not message.day else at
        found.append(min(before, now))
    return found[::-1]


def _possible_heads(lines: list[str], today: date, is_name: Callable[[str], bool]) -> Iterator[Head]:
    day = None
    for n, (line, following) in enumerate(pairwise([*lines, ""])):
        alone = STAMP_ALONE.fullmatch(following)
        if separator := SEPARATOR.fullmatch(line):
            day = _day(separator["date"], today)
        elif STAMP_ALONE.fullmatch(line):
            continue
        elif alone and alone["date"] and re.fullmatch(NAME, line):
            yield from _stamped(n, n + 2, line.rstrip(":："), alone, day, today)
        elif found := STAMPED.fullmatch(line):
            yield from _stamped(n, n + 1, found["name"].rstrip(":："), found, day, today)
        elif found := COLON.fullmatch(line):
            # WeChat writes the narrow colon. The wide one is more often somebody's "as follows：".
            if not FORM_LABEL.fullmatch(found["name"]) and (found["colon"] == ":" or lines[0].endswith("：")):
                yield Head(n, n + 1, Shape.COLON, Copied(found["name"]))
        elif found := ONE_LINE.fullmatch(line):
            name = found["name"].strip()
            if not FORM_LABEL.fullmatch(name) and is_name(name):
                yield Head(n, n + 1, Shape.ONE_LINE, Copied(name, found["text"]))


def _stamped(
    start: int, end: int, name: str, stamp: re.Match[str], day: date | None, today: date
) -> Iterator[Head]:
    read = read_stamp(f"2000-01-01 {stamp['time']}")
    day = _day(stamp["date"], today) if stamp["date"] else day
    if read and (day or not stamp["date"]) and not FORM_LABEL.fullmatch(name):
        # Nobody types seconds, so those mark a head as surely as a date does.
        shape = Shape.DATED if stamp["date"] or stamp["time"].count(":") == 2 else Shape.TIMED
        yield Head(start, end, shape, Copied(CONTACT.sub("", name) or name, clock=read.time, day=day))


def _day(written: str, today: date) -> date | None:
    """What is copied is recent, so of the ways to read a date the latest is taken. None lies ahead."""
    if written in DAYS_AGO:
        return today - timedelta(days=DAYS_AGO[written])
    numbers = tuple(re.findall(r"\d+", written))
    orders = [Order.MDY] if len(numbers) == 2 else list(Order)
    days = (Clock(today=today).day(numbers, order) for order in orders)
    return max((day for day in days if day and day <= today + timedelta(days=1)), default=None)


def _chosen(heads: list[Head], lines: list[str]) -> list[Head]:
    """One program wrote them all, so a line of another shape or spacing is somebody's words."""
    if not heads:
        return []
    first = heads[0]
    if any(line and not SEPARATOR.fullmatch(line) for line in lines[: first.start]):
        # The selection began inside a message, or this is a note that happens to end a line with a time.
        heads = [head for head in heads if head.shape is not Shape.ONE_LINE and not lines[head.start - 1]]
        if len(heads) < 2 and not (heads and heads[0].shape is Shape.DATED):
            return []
        first = heads[0]
    stamped = {Shape.DATED, Shape.TIMED}
    mixes = first.shape is Shape.DATED  # today's messages may go without their date
    alike = [
        head
        for head in heads
        if head.shape is first.shape or (mixes and head.shape in stamped and not lines[head.start - 1])
    ]
    set_off = [h for h in alike[1:] if not lines[h.start - 1] or SEPARATOR.fullmatch(lines[h.start - 1])]
    has_gaps = any(not lines[head.start - 1] for head in set_off) and first.shape in (
        Shape.TIMED,
        Shape.COLON,
    )
    kept = [first]
    for head in set_off if has_gaps else alike[1:]:
        follows_words = first.shape is Shape.ONE_LINE or any(lines[kept[-1].end : head.start])
        has_words = first.shape is Shape.ONE_LINE or any(lines[head.end :])
        if head.shape is Shape.DATED or (follows_words and has_words):
            kept.append(head)
    return kept if first.shape is Shape.ONE_LINE or any(lines[first.end :]) else []


def _with_body(head: Copied, text: str) -> Copied | None:
    quote = ""
    if quoting := QUOTE_ABOVE.fullmatch(text) or QUOTE_BELOW.fullmatch(text):
        text, quote = quoting["text"], read_body(quoting["quote"]).text
    body = read_body(VIDEO.sub("[文件]", NAMED_PICTURE.sub("[图片]", text)))
    if body.kind is not Kind.MESSAGE or not (body.text or body.photos or body.attachment):
        return None
    return replace(head, text=body.text, photos=body.photos, attachment=body.attachment, quote=quote)
