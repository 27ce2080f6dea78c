from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.admin.labels.cases import lessons_from
from tickets.admin.labels.verdicts import instructive
from tickets.models import Flag, Ticket

MOST_AT_ONCE = 1000


def download(tickets: QuerySet[Ticket], flags: QuerySet[Flag]) -> HttpResponse:
    if instructive(tickets).count() > MOST_AT_ONCE:
        text = _("More than %(count)d tickets have labels. Narrow the list, or use “groupdesk labels”.")
        raise Refused(text % {"count": MOST_AT_ONCE})
    lessons = lessons_from(tickets, flags)
    if not lessons.cases:
        raise Refused(
            _("Nothing to export: it takes a ticket that staff corrected, rejected or filed by hand.")
        )
    name = f"labels-{timezone.localdate()}.jsonl"
    return HttpResponse(
        lessons.as_lines(),
        content_type="application/jsonl; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
