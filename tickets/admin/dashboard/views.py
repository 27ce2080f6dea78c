from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from bots.models import Bot
from bots.platforms.health import health_of
from common.admin import admin_page
from tickets.admin.bot_choice import BotChoice
from tickets.admin.dashboard.figures import Figures
from tickets.admin.review.queue import stalled_orders

PERIODS = {"7": 7, "30": 30, "90": 90}


def dashboard(request: HttpRequest) -> HttpResponse:
    choice = BotChoice(request, Bot.objects.select_related("connection"))
    days = PERIODS.get(request.GET.get("days", ""), 30)
    context = {
        "title": _("Dashboard"),
        "figures": Figures(request.user, choice, days=days),
        "periods": PERIODS.values(),
        "stalled": stalled_orders(request.user),
        "days": days,
        "only": choice.only,
        "bots": [(bot, health_of(bot)) for bot in choice.bots],
    }
    return admin_page(request, "tickets/dashboard/page.html", context)
