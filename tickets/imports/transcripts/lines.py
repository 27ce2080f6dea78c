"""What every format is read into. A format finds `Entry` values, and `assemble` puts them on the clock."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

from django.utils.translation import gettext as _

from tickets.imports.transcripts.dates import Clock, Order
from tickets.imports.transcripts.stamps import Stamp

LONGEST_TEXT = 8000  # as for a message to the API
MOST_PHOTOS = 20
SHOWN_OF_A_LINE = 200
END_OF_A_NAME = "\u2005"  # as WeChat ends an @-ed one, so that a flat in it is not taken for the sender's


class Kind(StrEnum):
    MESSAGE = "message"
    SYSTEM = "system"  # "Ana joined"
    DELETED = "deleted"


@dataclass(frozen=True, slots=True)
class Body:
    text: str = ""
    photos: int = 0  # pictures and videos, which an export only names
    attachment: str = ""  # what stands for anything else: a sticker, a voice message, a document
    kind: Kind = Kind.MESSAGE
    edited: bool = False  # an export holds only the last wording
    quote: str = ""  # the words that it answers, where a format gives no id for them


@dataclass(frozen=True, slots=True)
class Entry:
    number: int  # its line in the file, or its place where the format has no lines
    stamp: Stamp | None  # a system line may have none
    sender: str  # an id where the format has one, or else the name
    body: Body
    name: str = ""
    chat: str = ""
    id: str = ""  # the platform's, for `reply_to`
    reply_to: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """One message."""

    number: int
    at: datetime  # in UTC
    sender: str
    name: str = ""
    text: str = ""
    photos: int = 0
    attachment: str = ""
    edited: bool = False
    chat: str = ""
    id: str = ""
    reply_to: str = ""
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Problem:
    """A line that could not be read."""

    number: int
    reason: str
    text: str

    def __str__(self) -> str:
        line = _("Line %(number)d (%(reason)s): %(text)s")
        return line % {"number": self.number, "reason": self.reason, "text": self.text}

    @classmethod
    def of(cls, number: int, reason: str, text: str) -> "Problem":
        return cls(number, reason, " ".join(_tidy(text[:SHOWN_OF_A_LINE]).split()))

    @classmethod
    def of_time(cls, number: int, text: str) -> "Problem":
        return cls.of(number, _("its date and time cannot be read"), text)


Parsed = tuple[str, Iterable[Entry | Problem]]  # the name of a file's format, and what was found in it


@dataclass
class Transcript:
    format: str
    order: Order
    doubt: str = ""  # a date that could be read in another order, if `order` is a guess
    lines: list[Line] = field(default_factory=list)  # oldest first
    problems: list[Problem] = field(default_factory=list)
    system: int = 0
    deleted: int = 0


def assemble(format: str, found: Iterable[Entry | Problem], clock: Clock) -> Transcript:
    """Everything that was found ends up as a line, as a problem, or in one of the counts."""
    found = list(found)
    entries = [each for each in found if isinstance(each, Entry)]
    order, doubt = clock.settle([entry.stamp for entry in entries if entry.stamp])
    transcript = Transcript(format, order, "/".join(doubt.date) if doubt else "")
    transcript.problems = [each for each in found if isinstance(each, Problem)]
    at: datetime | None = None
    for entry in entries:
        if entry.body.kind is Kind.SYSTEM:
            transcript.system += 1
        elif entry.body.kind is Kind.DELETED:
            transcript.deleted += 1
        elif not (entry.stamp and (at := clock.moment(entry.stamp, order, after=at))):
            transcript.problems.append(Problem.of_time(entry.number, _quoted(entry)))
        elif reason := _objection(entry):
            transcript.problems.append(Problem.of(entry.number, reason, _quoted(entry)))
        else:
            transcript.lines.append(_line(entry, at))
    transcript.problems.sort(key=lambda problem: problem.number)
    _put_in_order(transcript.lines)
    if any(line.quote for line in transcript.lines):
        _link_quotes(transcript.lines)
    return transcript


def _objection(entry: Entry) -> str:
    if not entry.sender:
        return _("it names no sender")
    if len(entry.body.text) > LONGEST_TEXT:
        return _("it is longer than %(most)d characters") % {"most": LONGEST_TEXT}
    if entry.body.photos > MOST_PHOTOS:
        return _("it has more than %(most)d photos") % {"most": MOST_PHOTOS}
    return ""


def _quoted(entry: Entry) -> str:
    at = f"{'/'.join(entry.stamp.date)} {entry.stamp.time:%H:%M}" if entry.stamp else ""
    return f"{at} {entry.sender}: {entry.body.text}"


def _line(entry: Entry, at: datetime) -> Line:
    body = entry.body
    return Line(
        number=entry.number,
        at=at,
        sender=_tidy(entry.sender),
        name=_tidy(entry.name or entry.sender)[:SHOWN_OF_A_LINE],
        text=_tidy(body.text),
        photos=body.photos,
        attachment=body.attachment,
        edited=body.edited,
        chat=_tidy(entry.chat),
        id=entry.id,
        reply_to=entry.reply_to,
        quote=_tidy(body.quote),
    )


def _tidy(text: str) -> str:
    """JSON can spell half of an emoji, which nothing can print, and a Mac spells "ë" as two characters."""
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").encode(errors="replace").decode().strip())


def _link_quotes(lines: list[Line]) -> None:
    """A quote answers the latest message with those words."""
    latest: dict[tuple[str, str], str] = {}
    for index, line in enumerate(lines):
        quoted = latest.get((line.chat, line.quote), "") if line.quote else ""
        lines[index] = replace(line, id=line.id or f"#{index}", reply_to=line.reply_to or quoted)
        latest[line.chat, line.text] = lines[index].id


def _put_in_order(lines: list[Line]) -> None:
    """Messages of the same minute keep their order, also in a file that has the newest first."""
    if sum((later.at > earlier.at) - (later.at < earlier.at) for earlier, later in pairwise(lines)) < 0:
        lines.reverse()
    lines.sort(key=lambda line: line.at)
