"""The CSV that tools such as PyWxDump and MemoTrace make of WeChat's database. WeChat has no export."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from tickets.imports.transcripts import plain
from tickets.imports.transcripts.brackets import read_body
from tickets.imports.transcripts.dates import Clock
from tickets.imports.transcripts.lines import Body, Entry, Kind, Problem, Transcript, assemble
from tickets.imports.transcripts.records import Record

OWN_HEADINGS = {"msgsvrid", "typename", "strcontent", "issender"}
# A type is given by its name or by WeChat's number for it.
WORDS = {"", "文本", "1", "text"}
QUOTING = {"引用回复", "带有引用的文本消息", "引用消息"}
PHOTOS = {"图片", "视频", "3", "43", "image", "video"}
SYSTEM = {"系统通知", "系统消息", "拍一拍", "10000", "10002"}
OTHER = re.compile(
    r"\d+|.*(?:表情|语音|通话|文件|链接|位置|名片|公众号|转账|红包|小程序|分享|聊天记录|音乐).*"
)
SENDER_IN_FRONT = re.compile(r"^[a-zA-Z][\w-]{5,40}:\r?\n")  # in a group, as the database has it
QUOTE = re.compile(r"\[引用\].*", re.DOTALL)


def is_export(record: Record) -> bool:
    return not OWN_HEADINGS.isdisjoint(record.fields)


def read(records: Iterable[Record | Problem], clock: Clock) -> Transcript:
    return assemble("WeChat", (_entry(each) if isinstance(each, Record) else each for each in records), clock)


def _entry(record: Record) -> Entry | Problem:
    kind, text = record["type"].casefold(), record["text"]
    if "strcontent" in record.fields:
        text = SENDER_IN_FRONT.sub("", text)
    body = read_body(QUOTE.sub("", text))
    if kind in PHOTOS:
        body = Body(photos=1)
    elif kind in SYSTEM:
        body = body if body.kind is Kind.DELETED else Body(kind=Kind.SYSTEM)
    elif spoken := re.search("翻译结果：(.+)", text) if kind == "语音" else None:
        body = replace(body, text=spoken[1])
    elif kind not in WORDS | QUOTING:
        if not OTHER.fullmatch(kind[:40]):
            return Problem.of(record.number, _("its type is not known"), str(record))
        body = Body(attachment=f"[{record['type']}]")
    return plain.entry(record, body)
