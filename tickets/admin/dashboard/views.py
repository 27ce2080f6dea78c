from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from bots.models import Bot
from bots.platforms.health import health_of
from bots.roles.limits import visible_to
from tickets.admin.dashboard.figures import Figures
from tickets.admin.review.queue import stalled_orders

PERIODS = {"7": 7, "30": 30, "90": 90}


def dashboard(request: HttpRequest) -> HttpResponse:
    bots = list(visible_to(request.user, Bot.objects.select_related("connection").order_by("id")))
    only = next((bot for bot in bots if bot.slug == request.GET.get("bot")), None)
    days = PERIODS.get(request.GET.get("days", ""), 30)
    context = {
        "title": _("Dashboard"),
        "figures": Figures(request.user, days=days, bots=bots, only=only),
        "periods": PERIODS.values(),
        "stalled": stalled_orders(request.user),
        "days": days,
        "only": only,
        "bots": [(bot, health_of(bot)) for bot in bots],
    }
    return TemplateResponse(
        request, "tickets/dashboard/page.html", admin.site.each_context(request) | context
    )
