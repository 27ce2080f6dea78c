"""Messages as WeChat and WeCom put them on the clipboard. Each has a head, and its words below.

张三:                          Windows, and phones
张三 2026/3/7 15:04            Mac; the stamp may have the next line to itself
张三@微信@微信联系人 3/7 15:04:05   WeCom
张三  15:04                    a forwarded record, under "———  2026-03-07  ———"
张三: 灯坏了                    one line a message
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from itertools import pairwise, takewhile

from tickets.imports.transcripts import whatsapp
from tickets.imports.transcripts.brackets import is_notice, read_body
from tickets.imports.transcripts.dates import Clock, Order
from tickets.imports.transcripts.lines import Kind, assemble
from tickets.imports.transcripts.stamps import read_stamp

NAME = r"(?P<name>\S.{0,59}?)"
DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?/\d\d?|\d\d-\d\d|\d\d?月\d\d?日"
TIME = r"(?:(?:[上中下]午|[早晚]上|凌晨|傍晚) ?)?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
DAYS_AGO = {"今天": 0, "Today": 0, "昨天": 1, "Yesterday": 1, "前天": 2}
ENGLISH_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
WEEKDAYS = {name: number for number, name in enumerate(ENGLISH_WEEK)} | {
    week + day: min(number, 6)
    for week in ("星期", "周", "週")
    for number, day in enumerate("一二三四五六日天")
}
RECENT = "|".join([*DAYS_AGO, *WEEKDAYS])
STAMP = rf"(?:(?P<date>{DATE}),? ?)?(?:(?P<recent>{RECENT}),? ?)?(?P<time>{TIME})"
STAMPED = re.compile(rf"{NAME}(?: |(?<=联系人)){STAMP}")
STAMP_ALONE = re.compile(STAMP)
COLON = re.compile(rf"{NAME} ?[:：]")
ONE_LINE = re.compile(r"(?P<name>[^:：，,。！!？?]{1,30})(?:：|: |:(?![\d/]))\s?(?P<text>.+)")
SEPARATOR = re.compile(rf"[—–\-─]{{2,}} ?(?P<date>{DATE}) ?[—–\-─]{{2,}}")
PREAMBLE = re.compile(
    r"Dear:?|.*(?:聊天[记記][录錄]如下.*|的聊天[记記][录錄])|(?i:.*chat history (?:for|of|between) .*)"
)
CONTACT = re.compile(r"(?:[@＠]微信(?:联系人)?)+$")
FORM_LABEL = re.compile(
    r"姓名|业主|住户|(?:来电|报修|联系)人?|(?:联系)?(?:电话|方式)|手机|地[址点]|位置|房[号间]|"
    r"问题|故障|(?:报修)?内容|.{0,2}时间|备注|详情|描述|.*(?:[今明后]天|[请约大]在|如下)|"
    r"(?i:name|caller|from|phone|tel|address|location|flat|room|problems?|issues?|faults?|time|notes?|details|description|"
    r".*\b(?:at|by|after|before|around|since|until|on|tomorrow))"
)
NAMED_PICTURE = re.compile(
    r"\[(?:图片|圖片|Photo|Image)"
    r"(?:[:：] ?[^\]\n]{1,120}\]|\](?:\(file:[^)\n]{1,300}\)| ?\S{1,80}\.(?:jpe?g|png|dat)))|"
    r"图片\d{1,3}（可在附件中查看）",
    re.IGNORECASE,
)
VIDEO = re.compile(r"\[(?:小?视频|視頻|影片|video)\]", re.IGNORECASE)  # staff have no file to add for one
CLOCKS_DIFFER_BY = timedelta(minutes=10)


@dataclass(frozen=True)
class Hints:
    """What the text alone cannot tell."""

    is_name: Callable[[str], bool] = bool  # "Ana: …", and not "Kitchen: …"
    is_report: Callable[[str], bool] = lambda line: False
    ends_a_message: Callable[[str], bool] = lambda words: False  # one that was pasted before


class Shape(StrEnum):
    DATED = "dated"
    RECENT = "recent"  # 昨天, 星期四
    BELOW = "stamp below"
    TIMED = "timed"
    COLON = "colon"
    ONE_LINE = "one line"


# The newer a message is, the less of its date is written.
LATER_SHAPES = {
    Shape.DATED: (Shape.RECENT, Shape.TIMED),
    Shape.RECENT: (Shape.DATED, Shape.TIMED),
    Shape.BELOW: (Shape.TIMED,),
}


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


def read(text: str, now: datetime, hints: Hints | None = None) -> list[Copied]:
    """Text without heads is one message. `now` is local."""
    text = unicodedata.normalize("NFC", text)
    raw = [line.strip() for line in text.strip().splitlines()]
    lines = [" ".join(line.split()) for line in raw]
    if whatsapp.count_heads(lines[:1]):
        chat = assemble("WhatsApp", whatsapp.entries(text), Clock(now.tzinfo or UTC, today=now.date()))
        if chat.lines and not chat.problems:
            local = ((each, each.at.astimezone(now.tzinfo)) for each in chat.lines)
            return [
                Copied(m.name, m.text, m.photos, m.attachment, "", at.time(), at.date()) for m, at in local
            ]
    start = next((n for n, line in enumerate(lines) if line and not PREAMBLE.fullmatch(line)), 0)
    start = start if any(map(SEPARATOR.fullmatch, lines)) or start == 1 else 0
    raw, lines = raw[start:], lines[start:]
    heads = [Head(0, 0, Shape.COLON, Copied()), *_heads(lines, now.date(), hints or Hints())]
    messages = []
    for head, end in zip(heads, [*(each.start for each in heads[1:]), len(lines)], strict=True):
        words = [raw[n] for n in range(head.end, end) if not SEPARATOR.fullmatch(lines[n])]
        words = [line for line in (head.of.text, *words) if not is_notice(line)]
        # A time below a message belongs to the next. Where it is all that somebody said, it is an answer.
        while len(heads) > 1 and words and _is_aside(words[-1]) and (any(words[:-1]) or not head.of.name):
            words.pop()
        if message := _with_body(head.of, "\n".join(words).strip()):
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


def _is_aside(line: str) -> bool:
    """Whether the program could have put it between two messages."""
    return not line or bool(SEPARATOR.fullmatch(line) or STAMP_ALONE.fullmatch(line)) or is_notice(line)


def _heads(lines: list[str], today: date, hints: Hints) -> list[Head]:
    heads = list(_possible_heads(lines, today, hints))
    if heads and heads[0].shape is Shape.BELOW and len(heads) > 1:
        is_next = not any(lines[heads[0].end : heads[1].start])
        if is_next and heads[1].shape in (Shape.COLON, Shape.DATED):  # so that was a message, and a lone time
            heads = [head for head in heads if head.shape is not Shape.BELOW]
    if heads and hints.ends_a_message(read_body(_words_above(heads[0], lines)).text):
        return _chosen(heads, lines)
    # WeChat writes the narrow colon. The wide one is more often somebody's "as follows：".
    if not next((line for line in lines if not _is_aside(line)), "").endswith("："):
        heads = [head for head in heads if head.shape is not Shape.COLON or lines[head.start].endswith(":")]
    if heads and _words_above(heads[0], lines):
        # The selection began inside a message, or this is a note that happens to end a line with a time.
        dated = [head for head in heads if head.shape in (Shape.DATED, Shape.BELOW)]
        heads = [head for head in heads if head.shape is not Shape.ONE_LINE and _is_set_off(head, lines)]
        if len(dated) > max(1, len(heads)):
            heads = dated
        elif len(heads) == 1 and not (heads[0] in dated or hints.is_name(heads[0].of.name)):
            return []
    return _chosen(heads, lines) if heads else []


def _words_above(head: Head, lines: list[str]) -> str:
    return "\n".join(line for line in lines[: head.start] if not _is_aside(line))


def _is_set_off(head: Head, lines: list[str]) -> bool:
    """By an empty line, whatever notices lie between."""
    return "" in takewhile(_is_aside, (lines[n] for n in reversed(range(head.start))))


def _possible_heads(lines: list[str], today: date, hints: Hints) -> Iterator[Head]:
    day = None
    for n, (line, following) in enumerate(pairwise([*lines, ""])):
        alone, one_line = STAMP_ALONE.fullmatch(following), ONE_LINE.fullmatch(line)
        if separator := SEPARATOR.fullmatch(line):
            day = _day(separator["date"], today)
        elif _is_aside(line):
            continue
        elif found := STAMPED.fullmatch(line):
            yield from _stamped(n, n + 1, found["name"].rstrip(":："), found, day, today)
        elif one_line and not FORM_LABEL.fullmatch(name := one_line["name"].strip()) and hints.is_name(name):
            yield Head(n, n + 1, Shape.ONE_LINE, Copied(name, one_line["text"]))
        elif alone and (alone["date"] or alone["recent"]) and re.fullmatch(NAME, line):
            if any(lines[n + 2 : n + 4]) and not hints.is_report(line):
                yield from _stamped(n, n + 2, line.rstrip(":："), alone, day, today)
        elif (found := COLON.fullmatch(line)) and not FORM_LABEL.fullmatch(found["name"]):
            yield Head(n, n + 1, Shape.COLON, Copied(found["name"]))


def _stamped(
    start: int, end: int, name: str, stamp: re.Match[str], day: date | None, today: date
) -> Iterator[Head]:
    read, written = read_stamp(f"2000-01-01 {stamp['time']}"), stamp["date"] or stamp["recent"]
    day = _day(written, today) if written else day
    if not read or (written and not day) or FORM_LABEL.fullmatch(name):
        return
    if end > start + 1:
        shape = Shape.BELOW
    elif stamp["date"] or stamp["time"].count(":") == 2:  # nobody types seconds
        shape = Shape.DATED
    else:
        shape = Shape.RECENT if written else Shape.TIMED
    yield Head(start, end, shape, Copied(CONTACT.sub("", name) or name, clock=read.time, day=day))


def _day(written: str, today: date) -> date | None:
    """What is copied is recent, so of the ways to read a date the latest is taken. None lies ahead."""
    if written in DAYS_AGO:
        return today - timedelta(days=DAYS_AGO[written])
    if written in WEEKDAYS:  # never today's, for which no program writes the weekday
        return today - timedelta(days=(today.weekday() - WEEKDAYS[written]) % 7 or 7)
    numbers = tuple(re.findall(r"\d+", written))
    orders = [Order.MDY] if len(numbers) == 2 else list(Order)
    days = (Clock(today=today).day(numbers, order) for order in orders)
    return max((day for day in days if day and day <= today + timedelta(days=1)), default=None)


def _chosen(heads: list[Head], lines: list[str]) -> list[Head]:
    """One program wrote them all, so a line of another shape or spacing is somebody's words."""
    first = heads[0]
    if first.shape is Shape.ONE_LINE:
        return [head for head in heads if head.shape is Shape.ONE_LINE]
    later = [head for head in heads[1:] if head.shape in (first.shape, *LATER_SHAPES.get(first.shape, ()))]
    has_gaps = any(_is_set_off(head, lines) for head in later)
    kept = [first]
    for head in later:
        has_words = any(lines[kept[-1].end : head.start]) and any(lines[head.end :])
        is_bare = head.shape is Shape.TIMED and first.shape in (Shape.DATED, Shape.BELOW)
        is_in_place = _is_set_off(head, lines) or not (has_gaps or is_bare)
        if head.shape is Shape.DATED or (has_words and is_in_place):
            kept.append(head)
    return kept if any(lines[first.end :]) else []


def _with_body(head: Copied, text: str) -> Copied | None:
    body = read_body(VIDEO.sub("[文件]", NAMED_PICTURE.sub("[图片]", text)))
    if body.kind is not Kind.MESSAGE or not (body.text or body.photos or body.attachment):
        return None
    return replace(head, text=body.text, photos=body.photos, attachment=body.attachment, quote=body.quote)
