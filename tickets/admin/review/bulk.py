"""One action on many tickets. Each stands alone, so one refusal does not hold up the rest."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.history import Stale, has_news, lock
from tickets.models import Ticket

MOST_AT_ONCE = 200
REASONS_SHOWN = 5


def apply_to_each(
    request: HttpRequest,
    tickets: QuerySet[Ticket],
    move: Callable[..., object],
    *,
    into: Ticket | None = None,
) -> HttpResponse | None:
    """`move` takes `ticket` and `actor`. A ticket that has changed since the page showed it is left alone."""
    chosen = list(tickets.prefetch_related(None).order_by("id")[: MOST_AT_ONCE + 1])
    reasons, done = [], 0
    if len(chosen) > MOST_AT_ONCE:
        chosen, reasons = [], [_("Choose at most %(count)d tickets at a time.") % {"count": MOST_AT_ONCE}]
    for ticket in chosen:
        try:
            with transaction.atomic():
                lock(ticket, *filter(None, [into]), version=posted_number(request, f"version-{ticket.pk}"))
                if has_news(ticket, posted_number(request, "as_of")):
                    raise Stale(ticket, ticket.version)
                move(ticket=ticket, actor=Actor.of_user(request.user), **({"into": into} if into else {}))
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


def posted_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")[:18]
    return int(text) if text.isdecimal() else None
