"""Any CSV, XLSX or JSON Lines file that gives each message a time, a sender and a text."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from tickets.imports.transcripts.brackets import read_body
from tickets.imports.transcripts.dates import Clock
from tickets.imports.transcripts.lines import Body, Entry, Problem, Transcript, assemble
from tickets.imports.transcripts.records import Record, lacking

NONE = {"", "false", "no", "none", "null", "n/a", "-", "[]", "无", "否"}
ONE = re.compile(r"^(?:true|yes|有|是)$|^(?:https?|data|file):|\.[a-z][a-z\d]{2,3}$")
NUMBER = re.compile(r"\+?\d{1,9}(?:[.,]\d+)?(?:e[-+]?\d\d?)?")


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
    if (photos := _count_photos(record)) is None:
        return Problem.of(record.number, _("its photos are neither a number nor an address"), str(record))
    if not photos and "text" in lacking(record.fields):
        return Problem.of(record.number, _("it has no text"), str(record))
    body = read_body(record["text"])
    return entry(record, replace(body, photos=max(body.photos, photos)))


def _count_photos(record: Record) -> int | None:
    if isinstance(listed := record.value("photos"), list):
        return len(listed)
    if (written := record["photos"].casefold()) in NONE:
        return 0
    if NUMBER.fullmatch(written):
        return round(float(written.replace(",", ".")))
    return 1 if ONE.search(written) else None
