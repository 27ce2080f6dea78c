"""Any table or JSON that gives each message a time, a sender and a text. An exporter's also gives a type."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from tickets.imports.transcripts.brackets import read_body, read_exported
from tickets.imports.transcripts.layouts import PLAIN, layout_with
from tickets.imports.transcripts.lines import Body, Entry, Kind, Parsed, Problem
from tickets.imports.transcripts.records import Record, lacking, refusal

NONE = {"", "false", "no", "none", "null", "n/a", "-", "[]", "无", "否"}
ONE = re.compile(r"^(?:true|yes|有|是)$|^(?:https?|data|file):|\.[a-z][a-z\d]{2,3}$")
YES = re.compile("true|yes|1|是", re.IGNORECASE)
WITH_A_FLAT = re.compile(
    r"[\d一二三四五六七八九十][-栋幢号#室]|(?<![a-z\d_])[a-z]?\d{3,4}(?!\d)|flat \d", re.I
)
ABOUT_A_VOICE = re.compile(r"\A语音(?:\Z|时长.*)|\s*翻译结果：")  # PyWxDump's, around what was said
NUMBER = re.compile(r"\+?\d{1,9}(?:[.,]\d+)?(?:e[-+]?\d\d?)?")


def read(format: str, found: list[Record | Problem]) -> Parsed:
    """`format` is what the file is called unless it has the layout of a known exporter."""
    records = [each for each in found if isinstance(each, Record)]
    if records and (missing := lacking(name for record in records for name in record.fields)):
        raise refusal(missing)
    layout = layout_with({name for each in found[:50] if isinstance(each, Record) for name in each.fields})
    entries = (_entry(replace(each, layout=layout)) if isinstance(each, Record) else each for each in found)
    return layout.name or format, entries


def _entry(record: Record) -> Entry | Problem:
    if any(isinstance(record.value(field), dict | list) for field in ("text", "sender")):
        return Problem.of(record.number, _("it is not a message"), str(record))
    if isinstance(body := _plain_body(record) if record.layout is PLAIN else _typed_body(record), str):
        return Problem.of(record.number, body, str(record))
    if YES.fullmatch(record["recalled"]):
        body = Body(kind=Kind.DELETED)
    if not (stamp := record.stamp):
        return Problem.of_time(record.number, str(record))
    sender, name = record["sender"] or record["name"], _name(record)
    return Entry(record.number, stamp, sender, body, name, record["chat"], record["id"], record["reply_to"])


def _name(record: Record) -> str:
    others = () if record.layout is PLAIN else map(str, record.values("other_names"))
    return next(filter(WITH_A_FLAT.search, others), record["name"])


def _plain_body(record: Record) -> Body | str:
    """Or why there is none."""
    if (photos := _count_photos(record)) is None:
        return _("its photos are neither a number nor an address")
    if not photos and "text" in lacking(record.fields):
        return _("it has no text")
    body = read_body(record["text"])
    return replace(body, photos=max(body.photos, photos))


def _typed_body(record: Record) -> Body | str:
    layout, text = record.layout, record["text"]
    body = read_exported(layout.noise.sub("", text) if layout.noise else text)
    match "system" if YES.fullmatch(record["system"]) else layout.kind_of(record["type"]):
        case "words":
            return body
        case "photo":
            return Body(photos=1)
        case "voice":
            return Body(ABOUT_A_VOICE.sub("", body.text), attachment=f"[{record['type']}]")
        case "other":
            return Body(attachment=f"[{record['type']}]")
        case "recalled":
            return Body(kind=Kind.DELETED)
        case "system":
            return body if body.kind is Kind.DELETED else Body(kind=Kind.SYSTEM)
    return _("its type is not known")


def _count_photos(record: Record) -> int | None:
    if isinstance(listed := record.value("photos"), list):
        return len(listed)
    if (written := record["photos"].casefold()) in NONE:
        return 0
    if NUMBER.fullmatch(written):
        return round(float(written.replace(",", ".")))
    return 1 if ONE.search(written) else None
