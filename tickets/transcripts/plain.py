"""Any CSV, XLSX or JSON Lines file that gives each message a time, a sender and a text."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from tickets.transcripts.brackets import read_body
from tickets.transcripts.dates import Clock
from tickets.transcripts.lines import Body, Entry, Problem, Transcript, assemble
from tickets.transcripts.records import Record

NONE = {"", "false", "no", "none", "null", "n/a", "-", "[]", "无", "否"}


def read(format: str, records: Iterable[Record | Problem], clock: Clock) -> Transcript:
    return assemble(format, (_entry(each) if isinstance(each, Record) else each for each in records), clock)


def entry(record: Record, body: Body) -> Entry | Problem:
    if not (stamp := record.stamp):
        return Problem.of_time(record.number, str(record))
    sender, name = record["sender"] or record["name"], record["name"]
    return Entry(record.number, stamp, sender, body, name, record["chat"], record["id"], record["reply_to"])


def _entry(record: Record) -> Entry | Problem:
    if any(isinstance(record.value(field), dict | list) for field in ("text", "sender")):
        return Problem.of(record.number, _("it is not a message"), str(record))
    body = read_body(record["text"])
    return entry(record, replace(body, photos=max(body.photos, _count_photos(record))))


def _count_photos(record: Record) -> int:
    """They are given as a number, a list, or the address of one."""
    if isinstance(listed := record.value("photos"), list):
        return len(listed)
    written = record["photos"].casefold()
    whole = written.replace(",", ".").partition(".")[0]
    return int(whole) if whole.isdecimal() and len(whole) < 4 else int(written not in NONE)
