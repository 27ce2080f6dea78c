from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models import Bot
from common.admin import admin_page
from tickets.admin.bot_choice import BotChoice
from tickets.admin.periods import Period, PeriodForm
from tickets.admin.report.tables import Report

MONTHS_OFFERED = 4


def report(request: HttpRequest) -> HttpResponse:
    """Last month, unless days are given. One day alone stands for its month."""
    months, form = Period.months(MONTHS_OFFERED), PeriodForm(request.GET)
    period = months[1]
    if form.is_valid():
        days = [day for day in form.cleaned_data.values() if day]
        period = Period(*days) if len(days) == 2 else Period.month_of(days[0]) if days else period
        form = PeriodForm(period.query)
    choice = BotChoice(request, Bot.objects.defer("credentials"))
    context = {
        "title": _("Monthly report"),
        "report": None if form.errors else Report(choice, period),
        "period": period,
        "months": months[::-1],
        "form": form,
        "bots": choice.bots,
        "only": choice.only,
        "now": timezone.now(),
    }
    return admin_page(request, "tickets/report/page.html", context)
