"""WhatsApp's "Export chat", in any language, and its messages as they are copied.

07/03/2026, 15:04 - Ana: The lift is stuck       (Android)
[2026/3/7 下午3:04:05] 王姐: 电梯坏了              (iOS)
07.03.17 15:04:05: Ana: The lift is stuck        (iOS, until 2017)
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from tickets.imports.transcripts.layouts import DATA, pattern
from tickets.imports.transcripts.lines import END_OF_A_NAME, Body, Entry, Kind, Problem
from tickets.imports.transcripts.stamps import read_stamp

MARK = "\u200e"  # iOS puts it before whatever WhatsApp wrote itself
INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
HEAD = re.compile(r"[\s\u200e\u200f\ufeff]*(?:\[([^\]]{8,50})\] ?|(.{8,50}?)\s[-–](?:\s|$))")
TO_THE_SECOND = r"\d.{5,24}?\d[:.]\d\d[:.]\d\d(?i:\s?(?:[ap]\.?\s?m\b\.?|(?:vor|nach)m\.))?+"
OLD_HEAD = re.compile(rf"[\s\u200e\u200f]*(?:({TO_THE_SECOND}): |({TO_THE_SECOND}) (?=[^:]{{1,80}}: ))")
LIKE_A_DATE = re.compile(r"\d ?[-/.年].{1,4}[-/.月] ?\d|[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]")
SENDER = re.compile(r"([^:：]{1,80})[:：] ?")
QUOTES = re.compile('["“”„«»「」]')

WORDS = DATA["whatsapp"]
EDITED, OMITTED, NO_PICTURE, WORDLESS = (
    pattern(WORDS[name]) for name in ("edited", "omitted", "no_picture", "wordless")
)
DELETED = pattern(WORDS["deleted"], "%s[.。]?")
NAME = r".{1,200}\.(?:jpe?g|png|heic|webp|gif|mp4|mov|3gp|opus|m4a|mp3|aac|vcf|pdf|docx?|xlsx?|pptx?|txt|zip)"
FILE = re.compile(
    rf"<[^<>:：]{{1,30}}[:：] ?({NAME}) ?>$|^({NAME}) ?[(（<][^()]{{2,30}}[)）>]$", re.IGNORECASE
)
PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|heic|mp4|mov|3gp)$", re.IGNORECASE)
MENTION = re.compile("@\u2068([^\u2069]{1,80})\u2069 ?")


def count_heads(lines: list[str]) -> int:
    return max(_count(shape, lines) for shape in (HEAD, OLD_HEAD))


def _count(shape: re.Pattern[str], lines: list[str]) -> int:
    return sum(bool(head and read_stamp(head[1] or head[2])) for head in map(shape.match, lines))


def entries(text: str) -> Iterator[Entry | Problem]:
    lines = text.replace("\xa0", " ").splitlines()
    heads = _heads(lines)
    starts = [*heads, len(lines)]
    for index, line in enumerate(lines[: starts[0]]):
        if line.strip():
            yield Problem.of(index + 1, _("it comes before the first message"), line)
    for (index, head), end in zip(heads.items(), starts[1:], strict=True):
        yield _entry(index + 1, head, lines[index + 1 : end])


def _heads(lines: list[str]) -> dict[int, re.Match[str]]:
    """The lines that begin a message, even with a damaged date. "7/3 9:00 - no water" in a notice is none."""
    shape = max(HEAD, OLD_HEAD, key=lambda each: _count(each, lines[:200]))
    heads = {index: head for index, line in enumerate(lines) if (head := shape.match(line))}
    stamps = {index: read_stamp(head[1] or head[2]) for index, head in heads.items()}
    has_years = any(stamp and len(stamp.date) == 3 for stamp in stamps.values())

    def begins(index: int) -> bool:
        head = heads[index]
        if stamp := stamps[index]:
            return len(stamp.date) == 3 or not has_years
        written = head[1] or head[2]
        is_dated = LIKE_A_DATE.search(written) or re.search(r"\d, \d\d?:\d\d", written)
        return bool(is_dated and ":" in written and SENDER.match(head.string, head.end()))

    return {index: head for index, head in heads.items() if begins(index)}


def _entry(number: int, head: re.Match[str], more: list[str]) -> Entry | Problem:
    if not (stamp := read_stamp(head[1] or head[2])):
        return Problem.of_time(number, "\n".join([head.string, *more]))
    rest = head.string[head.end() :]
    sender = SENDER.match(rest)
    if not sender or len(QUOTES.findall(sender[1])) % 2:  # Ana changed the subject to "Notice: …"
        return Entry(number, stamp, "", Body(kind=Kind.SYSTEM))
    name = " ".join(INVISIBLE.sub("", sender[1]).split()).removeprefix("~ ")
    body = _body(rest[sender.end() :], more, is_media=head.string.startswith(MARK))
    return Entry(number, stamp, name, body)


def _body(first: str, more: list[str], *, is_media: bool) -> Body:
    lines = [INVISIBLE.sub("", MENTION.sub(rf"@\1{END_OF_A_NAME}", line)).strip() for line in (first, *more)]
    text, edits = EDITED.subn("", "\n".join(lines).strip())
    if DELETED.fullmatch(text):
        return Body(kind=Kind.DELETED)
    caption, placeholder = _split(text.strip(), first, is_media=is_media)
    body = Body(caption, edited=bool(edits))
    if not placeholder:
        is_system = first.startswith(MARK) and not first.startswith(f"{MARK}@")
        return Body(kind=Kind.SYSTEM) if is_system else body
    return replace(body, photos=1) if _is_picture(placeholder) else replace(body, attachment=placeholder)


def _split(text: str, first: str, *, is_media: bool) -> tuple[str, str]:
    """A message's own words, and what stands for its attachment. Android puts that first, and iOS last."""
    top, _break, below = text.partition("\n")
    if WORDLESS.fullmatch(text):
        return "", text
    if OMITTED.fullmatch(top) or ((file := FILE.search(top)) and file.start() == 0):
        return below, top
    if file := FILE.search(text):
        return text[: file.start()], file[0]
    if is_media and MARK in first:
        placeholder = EDITED.sub("", INVISIBLE.sub("", first[first.index(MARK) :]).strip()).strip()
        return text.replace(placeholder, ""), placeholder
    if (last := OMITTED.search(text)) and last.end() == len(text) and not last[0].startswith("<"):
        return text[: last.start()], last[0]
    return text, ""


def _is_picture(placeholder: str) -> bool:
    if file := FILE.search(placeholder):
        return bool(PICTURE_FILE.search(file[1] or file[2])) and "-GIF-" not in placeholder
    return not (WORDLESS.fullmatch(placeholder) or NO_PICTURE.search(placeholder))
