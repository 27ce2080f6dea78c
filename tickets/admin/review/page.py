"""A ticket's page: what it shows, and what its buttons do."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from bots.models import Bot
from bots.roles.limits import visible_to
from bots.templatetags.transcripts import Line, lines_about
from common.errors import Refused
from tickets.actions import transitions
from tickets.actions.actors import Actor
from tickets.actions.claims import release, take
from tickets.actions.edits import edit_ticket
from tickets.actions.history import lock
from tickets.actions.merges import merge, unmerge
from tickets.actions.staff_messages import write_to_reporters
from tickets.admin.review.corrections import origins
from tickets.admin.review.duplicates import likely_duplicates
from tickets.admin.review.forms import TicketForm
from tickets.admin.review.queue import next_after
from tickets.admin.setup_warnings import setup_warnings
from tickets.models import Ticket, TicketEvent

Kind = TicketEvent.Kind

MOST_SHOWN = 200  # messages, and lines of history
PLAIN_MOVES = {
    "approve": transitions.approve,
    "resolve": transitions.resolve,
    "dismiss": transitions.dismiss,
    "false_alarm": transitions.mark_false_alarm,
    "cancel": transitions.cancel,
    "reopen": transitions.reopen,
}
SAVES = ("save", "seen")  # either settles the flag
STAYS = ("save", "take", "take_over", "release", "reopen", "unmerge")


def ticket_url(number: int) -> str:
    return reverse("admin:tickets_ticket_change", args=[number])


def facts(ticket: Ticket, user: Any) -> dict[str, Any]:
    events = list(ticket.events.select_related("member", "message").reverse()[:MOST_SHOWN])[::-1]
    shown = list(ticket.messages().reverse().values_list("pk", flat=True)[:MOST_SHOWN])
    return {
        "events": events,
        "origins": origins(ticket, events),
        "can": {kind.value: transitions.can(ticket, kind) for kind in transitions.MOVES},
        "is_ready": transitions.is_ready(ticket),
        "is_mine": ticket.taken_by_user_id == user.pk,
        "following": next_after(ticket, user),
        "lines": _conversation(shown, events),
        "other_photos": [photo for photo in ticket.photos if photo.message_id not in shown],
        "runs": ticket.runs(),
        "orders": ticket.orders.select_related("target").order_by("id"),
        "stalled": ticket.orders.stalled().select_related("target"),
        "duplicates": likely_duplicates(ticket, user),
        "warnings": setup_warnings(Bot.objects.filter(pk=ticket.conversation.bot_id))
        if ticket.emergency
        else [],
    }


def _conversation(shown: list[int], events: list[TicketEvent]) -> list[Line]:
    """The reporters' messages, the bot's answers to them, and what staff wrote from here."""
    letters = [pk for event in events if event.kind == Kind.WROTE for pk in event.details.get("replies", ())]
    return lines_about(shown, other_replies=letters)


def submit(request: HttpRequest, ticket: Ticket, form: TicketForm) -> HttpResponse:
    """The edits and the button's action happen together or not at all. It raises `Refused`."""
    action, _colon, other = request.POST.get("do", "save").partition(":")
    following = None if action in STAYS else next_after(ticket, request.user)
    actor, version = Actor.of_user(request.user), form.cleaned_data["version"]
    into = _merge_target(request.user, other or form.cleaned_data["other"]) if action == "merge" else None
    with transaction.atomic():
        if into:
            lock(ticket, into)  # both at once, since locks are taken in one order
        if (edits := form.edits()) or action in SAVES:
            version = edit_ticket(ticket=ticket, actor=actor, version=version, **edits).version
        if into:
            merge(ticket=ticket, into=into, actor=actor, version=version)
        elif action not in SAVES:
            _act(action, ticket, actor, version, form.cleaned_data)
    outcome = _("Saved") if action in SAVES else ticket.events.latest("id").get_kind_display()
    link = format_html('<a class="underline" href="{}">#{}</a>', ticket_url(ticket.pk), ticket.pk)
    messages.success(request, format_html("{} · {}", link, outcome))
    if action in STAYS:
        return redirect(ticket_url(ticket.pk))
    return redirect(ticket_url(following) if following else "admin:index")


def _act(action: str, ticket: Ticket, actor: Actor, version: int, typed: dict[str, Any]) -> None:
    if move := PLAIN_MOVES.get(action):
        move(ticket=ticket, actor=actor, note=typed["note"], version=version)
    elif action == "reject":
        reason, share = typed["note"], typed["share_reason"]
        transitions.reject(ticket=ticket, actor=actor, reason=reason, share_reason=share, version=version)
    elif action in ("take", "take_over"):
        take(ticket=ticket, actor=actor, note=typed["note"], over=action == "take_over")
    elif action == "release":
        release(ticket=ticket, actor=actor)
    elif action == "unmerge":
        unmerge(ticket=ticket, actor=actor)
    elif action == "reply":
        write_to_reporters(ticket=ticket, actor=actor, text=typed["letter"])
    else:
        raise Refused(_("There is no such action."))


def ticket_numbered(user: Any, typed: str) -> Ticket | None:
    number = typed.strip().lstrip("#＃")
    is_number = number.isdecimal() and len(number) < 19
    return visible_to(user, Ticket.objects.filter(pk=int(number))).first() if is_number else None


def _merge_target(user: Any, number: str) -> Ticket:
    if into := ticket_numbered(user, number):
        return into
    raise Refused(_("Give the number of the ticket to merge this one into."))
