"""From a file's bytes to its transcript. The format is told by the content, never by the file's name."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from bots.platforms.payloads import Payload
from common import filetypes, tables
from common.tables import Unreadable
from tickets.imports.transcripts import (
    archives,
    headed,
    labelled,
    plain,
    records,
    slack,
    telegram,
    telegram_html,
    whatsapp,
)
from tickets.imports.transcripts.dates import Clock
from tickets.imports.transcripts.lines import Parsed, Problem, Transcript, assemble
from tickets.imports.transcripts.records import Record
from tickets.imports.transcripts.refusals import refuse_if_known

MOST_BYTES = 100 * 2**20  # of the chat itself: a zip's photos are never unpacked
MOST_LINES = 500_000
SNIFFED_BYTES = 8192
SNIFFED_LINES = 200
SNIFFED_FOR_ITS_KIND = 100_000  # a page may begin with its styles
HEX_ESCAPE = re.compile(r"\\\\|\\x([\dA-Fa-f]{2})")
# JSON in a code fence or with comments is refused, but as JSON and not as a broken CSV.
GAP = r"(?:\s++|(?:```|//)[^\r\n]*+|/\*(?s:.*?)\*/)*+"
JSON_START = re.compile(rf"{GAP}(?:\{{|\[{GAP}[{{\]])")
# One of the first three lines is a whole object, and what follows could not follow it in one document.
JSON_LINES = re.compile(r"\s*+(?=\{)(?:[^\r\n]*+\s++){0,2}?\{[^\r\n]*\}[ \t]*+[\r\n]\s*+[^,\]}]")


def read(file: IO[bytes], clock: Clock) -> Transcript:
    """Raises `Unreadable` unless at least one line can be read."""
    transcript = assemble(*_of_parts(_unpacked(file)), clock)
    _refuse_many(len(transcript.lines))
    if not transcript.lines and transcript.problems:
        raise Unreadable(f"{_('No message can be read.')} {transcript.problems[0]}")
    return transcript


def _of_parts(parts: dict[str, bytes]) -> Parsed:
    first, data = next(iter(parts.items()))
    if archives.SLACK_DAY.search(first):
        documents = {name: _load_json(_text(each)) for name, each in parts.items()}
        days = [(day[1], documents[name]) for name in parts if (day := archives.SLACK_DAY.search(name))]
        users = next((documents[name] for name in parts if archives.SLACK_USERS.search(name)), None)
        return "Slack", slack.entries(days, users)
    if archives.TELEGRAM_PAGE.search(first) and telegram_html.is_page(_text(data)):
        return "Telegram", telegram_html.entries({name: _text(each) for name, each in parts.items()})
    if filetypes.content_type(data) in (filetypes.ZIP, filetypes.OLD_OFFICE):
        return _of_records("XLSX", records.of_rows(tables.rows(data)))
    try:
        return _of_text("\n".join(map(tables.decode, parts.values())))
    except Unreadable:
        refuse_if_known(_text(data[:SNIFFED_FOR_ITS_KIND]))
        raise


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def _of_text(text: str) -> Parsed:
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    if telegram_html.is_page(text):
        return "Telegram", telegram_html.entries({"": text})
    if JSON_LINES.match(text):
        return _of_json_lines(text)
    if JSON_START.match(text):
        return _of_json(text)
    refuse_if_known(text[:SNIFFED_FOR_ITS_KIND])  # a page or a script may have lines that look like a chat's
    lines = text.splitlines()
    _refuse_many(len(lines))
    top = lines[:SNIFFED_LINES]
    if labelled.count_heads(top):
        return "QQ", labelled.entries(lines)
    whatsapp_heads, other_heads = whatsapp.count_heads(top), headed.count_heads(top)
    if (whatsapp_heads or other_heads) and not _has_headings(top):
        if whatsapp_heads >= other_heads:
            return "WhatsApp", whatsapp.entries(text)
        return "QQ" if headed.is_qq(top) else "WeChat", headed.entries(text)
    return _of_records("CSV", records.of_rows(tables.csv_rows(text)))


def _has_headings(top: list[str]) -> bool:
    """Whether it is a table, whose rows can look like a chat's lines."""
    cells = (re.split(f"[{tables.DELIMITERS}]", line[:500]) for line in top[:3])
    return any(not records.lacking(map(records.key, each)) for each in cells)


def _unpacked(file: IO[bytes]) -> dict[str, bytes]:
    """By their names in a zip. Any other file is one part."""
    is_zip = filetypes.content_type(file.read(SNIFFED_BYTES)) == filetypes.ZIP
    try:
        if is_zip and not archives.is_workbook(archive := zipfile.ZipFile(file)):
            names = archives.chat_files(archive)
            _refuse_large(sum(archive.getinfo(name).file_size for name in names))
            return {name: archive.open(name).read(MOST_BYTES) for name in names}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(_("This zip file is damaged or has a password. Unpack it first.")) from error
    file.seek(0)
    _refuse_large(len(data := file.read(MOST_BYTES + 1)))
    return {"": data}


def _refuse_large(size: int) -> None:
    if size > MOST_BYTES:
        problem = _("The chat is larger than %(size)s. Export a shorter period.")
        raise Unreadable(problem % {"size": filesizeformat(MOST_BYTES)})


def _refuse_many(count: int) -> None:
    if count > MOST_LINES:
        problem = _("The chat has more than %(most)d lines. Export a shorter period.")
        raise Unreadable(problem % {"most": MOST_LINES})


def _load_json(text: str) -> object:
    # Telegram writes a control character as "\x0C", which is not JSON.
    text = HEX_ESCAPE.sub(lambda found: rf"\u00{found[1]}" if found[1] else found[0], text)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_("This JSON is damaged or cut short: %(error)s") % {"error": error}) from error


def _of_json(text: str) -> Parsed:
    document = _load_json(text)
    if isinstance(document, dict) and telegram.is_export(document):
        return "Telegram", telegram.entries(document)
    if slack.is_day(document):
        return "Slack", slack.entries([("", document)])
    listed = document.get("messages", document) if isinstance(document, dict) else document
    objects = listed if isinstance(listed, list) else [document]
    # WeFlow's compact JSON lists its senders apart.
    if senders := {each["senderID"].text: each.value for each in Payload(document)["senders"].items}:
        joined = ((senders.get(Payload(each)["senderID"].text), each) for each in objects)
        objects = [
            who | each if isinstance(who, dict) and isinstance(each, dict) else each for who, each in joined
        ]
    return _of_records("JSON", records.of_objects(enumerate(objects, 1)))


def _of_json_lines(text: str) -> Parsed:
    lines = re.split(r"\r\n?|\n", text)
    _refuse_many(len(lines))
    return _of_records("JSON Lines", records.of_objects(_objects(lines)))


def _objects(lines: list[str]) -> Iterator[tuple[int, object]]:
    """A line that is not JSON is given as it stands."""
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line, strict=False)
        except (ValueError, RecursionError):
            yield number, line


def _of_records(format: str, found: Iterable[Record | Problem]) -> Parsed:
    found = list(found)
    _refuse_many(len(found))
    return plain.read(format, found)
