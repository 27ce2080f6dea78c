"""One action on many tickets. Each stands alone, so one refusal does not hold up the rest."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.models import Ticket

MOST_AT_ONCE = 200
REASONS_SHOWN = 5


def apply_to_each(
    request: HttpRequest, tickets: QuerySet[Ticket], move: Callable[..., object]
) -> HttpResponse | None:
    """`move` takes `ticket`, `actor` and the `version` that the queue showed, if it came from there."""
    chosen = list(tickets.prefetch_related(None).order_by("id")[: MOST_AT_ONCE + 1])
    reasons, done = [], 0
    if len(chosen) > MOST_AT_ONCE:
        chosen, reasons = [], [_("Choose at most %(count)d tickets at a time.") % {"count": MOST_AT_ONCE}]
    for ticket in chosen:
        seen = request.POST.get(f"version-{ticket.pk}", "")[:9]
        try:
            move(
                ticket=ticket,
                actor=Actor.of_user(request.user),
                version=int(seen) if seen.isdecimal() else None,
            )
            done += 1
        except Refused as reason:
            reasons.append(str(reason))
    if done:
        text = ngettext("Done for %(count)d ticket.", "Done for %(count)d tickets.", done)
        messages.success(request, text % {"count": done})
    if len(reasons) > REASONS_SHOWN:
        more = _("%(count)d more were left as they are.") % {"count": len(reasons) - REASONS_SHOWN}
        reasons[REASONS_SHOWN:] = [more]
    for text in reasons:
        messages.warning(request, text)
    return back(request)


def back(request: HttpRequest) -> HttpResponse | None:
    return redirect("admin:index") if "from_queue" in request.POST else None
