"""From a file's bytes to its transcript. The format is told by the content, never by the file's name."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import IO

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from common import filetypes, tables
from common.tables import Unreadable
from tickets.imports.transcripts import plain, qq, records, telegram, wechat, whatsapp
from tickets.imports.transcripts.dates import Clock
from tickets.imports.transcripts.lines import Problem, Transcript
from tickets.imports.transcripts.records import Record

MOST_BYTES = 100 * 2**20  # of the chat itself: a zip's photos are never unpacked
MOST_LINES = 500_000
SNIFFED_BYTES = 8192
SNIFFED_LINES = 200
CHAT_IN_A_ZIP = re.compile(r"_chat\.txt|.*whatsapp.*\.txt|result\.json", re.IGNORECASE)
JSON_START = re.compile(r"\s*(?:\{|\[\s*[{\]])")
# One of the first three lines is a whole object, and what follows could not follow it in one document.
JSON_LINES = re.compile(r"\s*+(?=\{)(?:[^\r\n]*+\s++){0,2}?\{[^\r\n]*\}[ \t]*+[\r\n]\s*+[^,\]}]")


def read(file: IO[bytes], clock: Clock) -> Transcript:
    """Raises `Unreadable` unless at least one line can be read."""
    data = _unpacked(file)
    if filetypes.content_type(data) in (filetypes.ZIP, filetypes.OLD_OFFICE):
        transcript = _of_records("XLSX", records.of_rows(tables.rows(data)), clock)
    else:
        transcript = read_text(tables.decode(data), clock)
    if not transcript.lines and transcript.problems:
        raise Unreadable(f"{_('No message can be read.')} {transcript.problems[0]}")
    return transcript


def read_text(text: str, clock: Clock) -> Transcript:
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    if JSON_LINES.match(text):
        return _of_json_lines(text, clock)
    if JSON_START.match(text):
        return _of_json(text, clock)
    lines = text.splitlines()
    _refuse_many(len(lines))
    top = lines[:SNIFFED_LINES]
    heads = {format: format.count_heads(top) for format in (whatsapp, qq)}
    if any(heads.values()) and not _has_headings(top):
        return (whatsapp.read if heads[whatsapp] >= heads[qq] else qq.read)(text, clock)
    return _of_records("CSV", records.of_rows(tables.csv_rows(text)), clock)


def _has_headings(top: list[str]) -> bool:
    """Whether it is a table, whose rows can look like a chat's lines."""
    cells = (re.split(f"[{tables.DELIMITERS}]", line[:500]) for line in top[:3])
    return any(not records.lacking(map(records.key, each)) for each in cells)


def _unpacked(file: IO[bytes]) -> bytes:
    is_zip = filetypes.content_type(file.read(SNIFFED_BYTES)) == filetypes.ZIP
    file.seek(0)
    if not is_zip:
        return _within_limit(file.read(MOST_BYTES + 1))
    try:
        with zipfile.ZipFile(file) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                with archive.open(_chat_among(archive.namelist())) as chat:
                    return _within_limit(chat.read(MOST_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(_("This zip file is damaged or has a password. Unpack it first.")) from error
    file.seek(0)
    return _within_limit(file.read(MOST_BYTES + 1))  # a workbook


def _chat_among(names: list[str]) -> str:
    paths = [PurePosixPath(name) for name in names if not PurePosixPath(name).name.startswith(".")]
    texts = [path for path in paths if path.suffix.lower() in (".txt", ".json", ".jsonl", ".csv")]
    chats = [path for path in texts if CHAT_IN_A_ZIP.fullmatch(path.name)] or texts
    if len(chats) != 1:
        problem = _("This zip file holds %(count)d files that could be the chat. Unpack it and choose one.")
        raise Unreadable(problem % {"count": len(chats)} if chats else _("This zip file holds no chat."))
    return next(name for name in names if PurePosixPath(name) == chats[0])


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        problem = _("The chat is larger than %(size)s. Export a shorter period.")
        raise Unreadable(problem % {"size": filesizeformat(MOST_BYTES)})
    return data


def _refuse_many(count: int) -> None:
    if count > MOST_LINES:
        raise Unreadable(
            _("The chat has more than %(most)d lines. Export a shorter period.") % {"most": MOST_LINES}
        )


def _of_json(text: str, clock: Clock) -> Transcript:
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_("This JSON is damaged or cut short: %(error)s") % {"error": error}) from error
    if isinstance(document, dict) and telegram.is_export(document):
        transcript = telegram.read(document, clock)
        _refuse_many(len(transcript.lines))
        return transcript
    listed = document.get("messages", document) if isinstance(document, dict) else document
    objects = listed if isinstance(listed, list) else [document]
    return _of_records("JSON", records.of_objects(enumerate(objects, 1)), clock)


def _of_json_lines(text: str, clock: Clock) -> Transcript:
    lines = re.split(r"\r\n?|\n", text)
    _refuse_many(len(lines))
    return _of_records("JSON Lines", records.of_objects(_objects(lines)), clock)


def _objects(lines: list[str]) -> Iterator[tuple[int, object]]:
    """A line that is not JSON is given as it stands."""
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line, strict=False)
        except (ValueError, RecursionError):
            yield number, line


def _of_records(format: str, found: Iterable[Record | Problem], clock: Clock) -> Transcript:
    found = list(found)
    _refuse_many(len(found))
    read = [each for each in found if isinstance(each, Record)]
    if read and (missing := records.lacking(name for record in read for name in record.fields)):
        raise records.refusal(missing)
    return (
        wechat.read(found, clock) if read and wechat.is_export(read[0]) else plain.read(format, found, clock)
    )
