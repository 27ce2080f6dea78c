"""The admin's first page, and the parts of any page that follow the tickets live."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from bots.models import Bot, Message, Reply
from bots.models.deliveries import GIVEN_UP
from bots.roles.limits import visible_to
from common.admin import list_url
from tickets.admin.first_run.progress import unfinished
from tickets.admin.flags.queue import flag_section
from tickets.admin.paste.views import may_paste
from tickets.admin.review import queue
from tickets.admin.setup_warnings import setup_warnings
from tickets.imports.paste.replies import to_copy
from tickets.models import Alert, Ticket, TicketEvent

ALARMS_COUNTED = 500
ASSIGNED_NAMED = 5


def index(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    warnings = setup_warnings(visible_to(request.user, Bot.objects.all()))
    context |= {"title": _("Queue"), "warnings": warnings, "progress": unfinished(request.user)}
    return context | _queue(request.user)


def on_every_page(request: HttpRequest) -> dict[str, Any]:
    """It costs a query only on a page that shows it."""
    return {
        "alarms": queue.unattended_emergencies(request.user)[:ALARMS_COUNTED],
        "newly_assigned": queue.newly_assigned(request.user)[:ASSIGNED_NAMED],
    }


def live_parts(request: HttpRequest) -> HttpResponse:
    parts: dict[str, Any] = {
        "count": queue.count_waiting(request.user),
        "alarms": render_to_string("tickets/review/alarms.html", on_every_page(request), request),
    }
    if "queue" in request.GET:
        parts["queue"] = render_to_string("tickets/review/sections.html", _queue(request.user), request)
    if (number := request.GET.get("ticket", "")[:18]).isdecimal():
        shown = visible_to(request.user, Ticket.objects.filter(pk=int(number)))
        parts["last_event"] = TicketEvent.objects.filter(ticket__in=shown).values_list("pk", flat=True).last()
    return JsonResponse(parts)


def stuck(user: Any) -> list[tuple[str, int, str]]:
    """What else has stopped until somebody looks: a name, how many, and their list."""

    def counted(name: str, rows: QuerySet[Any], **query: str) -> tuple[str, int, str]:
        return name, visible_to(user, rows).count(), list_url(rows.model, **query)

    replies = Reply.objects.filter(state__in=GIVEN_UP)
    parked = Message.objects.filter(state=Message.State.PARKED)
    found = [
        counted(_("Alerts that did not arrive"), Alert.objects.undelivered(), delivery="undelivered"),
        counted(_("Replies that did not arrive"), replies, delivery="undelivered"),
        counted(_("Parked messages"), parked, state__exact="parked"),
    ]
    if may_paste(user):
        found.append((_("Replies to copy back"), to_copy(user).count(), reverse("paste")))
    return found


def _queue(user: Any) -> dict[str, Any]:
    return {
        "sections": queue.sections(user),
        "stalled": queue.stalled_orders(user),
        "flags": flag_section(user),
        "stuck": [each for each in stuck(user) if each[1]],
    }
