"""Tickets as a file that Excel opens, and in which nobody's words become a formula."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Refused
from tickets.models import Reporter, Ticket
from tickets.models.history import Difference

MOST_ROWS = 50_000
COLUMNS = {  # heading and width
    "id": (_("ticket"), 8),
    "status": (_("status"), 12),
    "priority": (_("priority"), 10),
    "emergency": (_("emergency"), 11),
    "intent": (_("kind"), 11),
    "category": (_("category"), 18),
    "location": (_("location"), 24),
    "description": (_("description"), 50),
    "reporters": (_("reported by"), 20),
    "conversation__title": (_("conversation"), 22),
    "taken_by": (_("taken by"), 14),
    "opened_at": (_("reported"), 17),
    "approved_at": (_("approved"), 17),
    "resolved_at": (_("resolved"), 17),
    "resolve_by": (_("resolve by"), 17),
    "reference": (_("the other system's number"), 20),
    "title": (_("title"), 30),
    "assignee_name": (_("assigned to"), 14),
    "held_until": (_("on hold until"), 17),
    "rating": (_("rating"), 8),
}
LABELLED = ("status", "priority", "emergency", "intent", "category")
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
FIGURES = re.compile(r"[\d\s./:Ee-]+")  # Excel would read flat 3-12 as the twelfth of March

Row = list[Any]


def export(tickets: QuerySet[Ticket], kind: str) -> HttpResponse:
    if tickets.count() > MOST_ROWS:
        text = gettext("A file holds at most %(count)d tickets. Filter the list first.")
        raise Refused(text % {"count": MOST_ROWS})
    content_type, write = FORMATS[kind]
    name = f"{Ticket._meta.verbose_name_plural}-{timezone.localdate()}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write(_rows(tickets.prefetch_related(None))), content_type, headers=headers)


def _rows(tickets: QuerySet[Ticket]) -> Iterator[Row]:
    yield [capfirst(str(heading)) for heading, _width in COLUMNS.values()]
    names = defaultdict(list)
    reporters = Reporter.objects.filter(ticket__in=tickets.values("pk"))
    for ticket, name, sender in reporters.values_list("ticket", "member__name", "member__external_id"):
        names[ticket].append(name or sender)
    label = cache(lambda name, value: Difference.of(name, value, value).new)
    zone = timezone.get_current_timezone()
    for row in tickets.values(*COLUMNS.keys() - {"reporters"}):
        row |= {name: label(name, row[name]) for name in LABELLED}
        row["reporters"] = ", ".join(names[row["id"]])
        yield [
            cell.astimezone(zone).replace(tzinfo=None, microsecond=0) if isinstance(cell, datetime) else cell
            for cell in map(row.get, COLUMNS)
        ]


def _csv(rows: Iterable[Row]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    if FORMULA.match(cell):
        return f"'{cell}"
    return f"{cell}\t" if FIGURES.fullmatch(cell) else cell


def _xlsx(rows: Iterable[Row]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(
        file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}
    ) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for column, (_heading, width) in enumerate(COLUMNS.values()):
            sheet.set_column(column, column, width)
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(line, column, cell)
        sheet.autofilter(0, 0, line, len(COLUMNS) - 1)
    return file.getvalue()


FORMATS: dict[str, tuple[str, Callable[[Iterable[Row]], bytes]]] = {
    "csv": ("text/csv; charset=utf-8", _csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
}
