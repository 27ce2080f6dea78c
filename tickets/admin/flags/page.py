"""A flag's page: what it shows, and what its buttons do."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from bots.desk import answer, why_no_answers
from bots.templatetags.transcripts import lines_about
from common.admin import link_to
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.flag_verdicts import attach_flag, dismiss_flag, file_flag
from tickets.admin.flags.queue import next_after, waiting_for
from tickets.admin.review.page import ticket_numbered, ticket_url
from tickets.models import Flag, Ticket

BEFORE, AFTER = 3, 3  # messages shown around it
CANDIDATES = 3  # of the conversation's open tickets, besides the suggested one


def flag_url(number: int) -> str:
    return reverse("admin:tickets_flag_change", args=[number])


def facts(flag: Flag, user: Any) -> dict[str, Any]:
    said = flag.conversation.messages.values_list("pk", flat=True)
    before = said.filter(pk__lt=flag.message_id).order_by("-id")[:BEFORE]
    after = said.filter(pk__gte=flag.message_id).order_by("id")[: AFTER + 1]
    suggested = flag.suggested and (flag.suggested.merged_into or flag.suggested)
    recent = flag.conversation.tickets.pending().exclude(pk=suggested.pk if suggested else 0)
    return {
        "lines": lines_about([*before, *after]),
        "highlighted": flag.message_id,
        "suggested": suggested,
        "candidates": [*filter(None, [suggested]), *recent.order_by("-last_report_at")[:CANDIDATES]],
        "following": next_after(flag, user),
        "left": waiting_for(user).count(),
        "why_no_answers": why_no_answers(flag.conversation),
    }


def submit(request: HttpRequest, flag: Flag) -> HttpResponse:
    """It goes on to the next flag, unless a ticket now calls for a decision. It raises `Refused`."""
    action, _colon, number = request.POST.get("do", "").partition(":")
    actor, following = Actor.of_user(request.user), next_after(flag, request.user)
    ticket: Ticket | None = None
    if action in ("file", "emergency"):
        ticket = file_flag(flag=flag, actor=actor, emergency=action == "emergency")
    elif action == "attach":
        if not (ticket := ticket_numbered(request.user, number or request.POST.get("other", ""))):
            raise Refused(_("Give the number of the ticket to add this message to."))
        attach_flag(flag=flag, ticket=ticket, actor=actor)
    elif action == "dismiss":
        dismiss_flag(flag=flag, actor=actor)
    elif action == "reply":
        text = request.POST.get("letter", "")
        answer(conversation=flag.conversation, text=text, by=request.user, message=flag.message)
        flag.refresh_from_db()
    else:
        raise Refused(_("There is no such action."))
    if flag.is_waiting:
        return redirect(flag_url(flag.pk))
    url, name = (ticket_url(ticket.pk), f"#{ticket.pk}") if ticket else (flag_url(flag.pk), flag.message)
    messages.success(
        request, format_html("{} · {}", link_to(url, name, "underline"), flag.get_state_display())
    )
    if ticket and (ticket.awaits_a_taker or not ticket.is_pending):
        return redirect(url)
    return redirect(flag_url(following) if following else "admin:index")
