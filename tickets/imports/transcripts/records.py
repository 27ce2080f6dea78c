"""Messages as named fields: the rows of a table, or JSON objects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from common.tables import Row, Unreadable
from tickets.imports.transcripts.lines import Problem
from tickets.imports.transcripts.stamps import Stamp, read_stamp

# The headings that a field goes by, best first, without case, spaces or punctuation.
HEADINGS = {
    "time": "time timestamp datetime sentat at createdat createtime strtime sendtime sent ts "
    "时间 发送时间 消息时间 時間",
    "date": "date day 日期",
    "sender": "sender senderid senderuserid talker from fromid userid user author "
    "发送人 发送者 发言人 发件人 发信人 微信号 用户 發送者",
    "name": "sendername name nickname remark 昵称 群昵称 姓名 备注 暱稱",
    "text": "text content message msg strcontent body 内容 消息 消息内容 文本 內容",
    "chat": "conversation groupid group chat roomname groupname chatid channel talkerid "
    "群 群名 群名称 群聊 会话",
    "photos": "photos imageurls imageurl images photo image 图片 照片",
    "id": "messageid msgsvrid id",
    "reply_to": "replyto replytomessageid",
    "type": "typename type 类型 消息类型",
}
MOST_ROWS_ABOVE_HEADINGS = 20


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    fields: Mapping[str, object]  # by `key`

    def value(self, field: str) -> object:
        values = (self.fields.get(heading) for heading in _headings(field))
        return next((value for value in values if value is not None and str(value).strip()), "")

    def __getitem__(self, field: str) -> str:
        value = self.value(field)
        return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()

    def __str__(self) -> str:
        return ", ".join(str(value) for value in self.fields.values())

    @property
    def stamp(self) -> Stamp | None:
        """From one field, or from a date beside a time."""
        date, time = self["date"], self["time"]
        return read_stamp(time or date) or read_stamp(f"{date.removesuffix(' 00:00:00')} {time}")


@lru_cache
def _headings(field: str) -> list[str]:
    return HEADINGS[field].split()


@lru_cache(maxsize=1024)
def key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def lacking(keys: Iterable[str]) -> list[str]:
    """Which of the three fields that a message needs these headings do not have."""
    keys = set(keys)
    needs = {"time": ("time", "date"), "sender": ("sender", "name"), "text": ("text",)}
    return [need for need, fields in needs.items() if all(keys.isdisjoint(_headings(f)) for f in fields)]


def of_rows(rows: Iterable[Row]) -> Iterator[Record | Problem]:
    keys: list[str] = []
    above = []
    for row in rows:
        cells = [key(str(cell)[:40]) for cell in row.cells]
        if not lacking(cells):  # the headings, which the next sheet or a joined file has again
            keys = cells
        elif not keys:
            above.append(cells)
            if len(above) > MOST_ROWS_ABOVE_HEADINGS:
                break
        elif any(str(cell).strip() for cell in row.cells[len(keys) :]):
            text = ", ".join(map(str, row.cells))
            yield Problem.of(row.number, _("it has more cells than there are headings"), text)
        else:
            yield Record(row.number, dict(zip(keys, row.cells, strict=False)))
    if not keys:
        raise refusal(min(map(lacking, above), key=len, default=lacking([])))


def of_objects(objects: Iterable[tuple[int, object]]) -> Iterator[Record | Problem]:
    for number, each in objects:
        if isinstance(each, dict):
            yield Record(number, {key(name): value for name, value in each.items()})
        else:
            text = each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)
            yield Problem.of(number, _("it is not a JSON object"), text)


def refusal(missing: list[str]) -> Unreadable:
    if len(missing) == 1:
        problem = _(
            "Each message needs a time, a sender and a text. Nothing in this file is named “%(name)s”."
        )
        return Unreadable(problem % {"name": missing[0]})
    return Unreadable(
        _(
            "This is not a WhatsApp, Telegram, QQ or WeChat export, nor a CSV or JSON Lines file "
            "with the fields time, sender and text."
        )
    )
