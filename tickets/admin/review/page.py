"""A ticket's page: what it shows, and what its buttons do."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from bots.models import Bot, Conversation
from bots.outbox.windows import Window, window_of
from bots.roles.limits import visible_to
from bots.templatetags.transcripts import Line, lines_about
from common.admin import is_id, link_to
from common.errors import Refused
from tickets.actions import transitions
from tickets.actions.actors import Actor
from tickets.actions.assignments import assign
from tickets.actions.claims import release, take
from tickets.actions.contacts import change_contact
from tickets.actions.edits import edit_ticket
from tickets.actions.history import lock
from tickets.actions.holds import hold, resume, start_of
from tickets.actions.incident_members import ungroup
from tickets.actions.merges import merge, unmerge
from tickets.actions.notes import add_note
from tickets.actions.staff_messages import write_to_reporters
from tickets.admin.answers import offer_to_save
from tickets.admin.review.corrections import origins
from tickets.admin.review.duplicates import likely_duplicates
from tickets.admin.review.forms import TicketForm
from tickets.admin.review.queue import next_after
from tickets.admin.setup_warnings import setup_warnings
from tickets.models import Ticket, TicketEvent
from tickets.orders.assignees import where_told
from tickets.site.links import job_link, reporter_link

Kind = TicketEvent.Kind

MOST_SHOWN = 200  # messages, and lines of history
PLAIN_MOVES = {
    "approve": transitions.approve,
    "resolve": transitions.resolve,
    "dismiss": transitions.dismiss,
    "false_alarm": transitions.mark_false_alarm,
    "cancel": transitions.cancel,
    "reopen": transitions.reopen,
    "resume": resume,
    "release": release,
    "unmerge": unmerge,
}
SAVES = ("save", "seen")  # either settles the flag
STAYS = ("save", "note", "take", "take_over", "release", "resume", "reopen", "unmerge", "ungroup", "forget")


def ticket_url(number: int) -> str:
    return reverse("admin:tickets_ticket_change", args=[number])


def facts(ticket: Ticket, user: Any) -> dict[str, Any]:
    events = list(ticket.events.select_related("member", "message").reverse()[:MOST_SHOWN])[::-1]
    shown = list(ticket.messages().reverse().values_list("pk", flat=True)[:MOST_SHOWN])
    its_bot = Bot.objects.filter(pk=ticket.conversation.bot_id)
    return {
        "events": events,
        "origins": origins(ticket, events),
        "can": {kind.value: transitions.can(ticket, kind) for kind in transitions.TRANSITIONS},
        "is_ready": transitions.is_ready(ticket),
        "is_mine": ticket.taken_by_user_id == user.pk,
        "following": next_after(ticket, user),
        "lines": _conversation(shown, events),
        "other_photos": [photo for photo in ticket.photos if photo.message_id not in shown],
        "link": reporter_link(ticket),
        "job_link": job_link(ticket) if ticket.is_pending else "",
        "runs": ticket.runs(),
        "orders": ticket.orders.select_related("target").order_by("id"),
        "stalled": ticket.orders.stalled().select_related("target"),
        "duplicates": likely_duplicates(ticket, user),
        "warnings": setup_warnings(its_bot) if ticket.emergency else [],
        "reply_windows": _reply_windows(ticket),
    }


def _conversation(shown: list[int], events: list[TicketEvent]) -> list[Line]:
    """The reporters' messages, the bot's answers to them, and what staff wrote from here."""
    letters = [pk for event in events if event.kind == Kind.WROTE for pk in event.details.get("replies", ())]
    return lines_about(shown, other_replies=letters)


def _reply_windows(ticket: Ticket) -> list[tuple[Conversation, Window]]:
    """Those of its reporters whose platform has one."""
    chats = Conversation.objects.filter(is_direct=True, members__reports__ticket=ticket).select_related("bot")
    return [(chat, window) for chat in chats.order_by("id") if (window := window_of(chat))]


def submit(request: HttpRequest, ticket: Ticket, form: TicketForm) -> HttpResponse:
    """All that was typed and the button's action happen together or not at all. It raises `Refused`."""
    action, _colon, other = request.POST.get("do", "save").partition(":")
    following = None if action in STAYS else next_after(ticket, request.user)
    actor, typed = Actor.of_user(request.user), form.cleaned_data
    into = _merge_target(request.user, other or typed["other"]) if action == "merge" else None
    with transaction.atomic():
        lock(ticket, *filter(None, [into]), version=typed["version"])
        is_noted_with_it = action in (*PLAIN_MOVES, "reject") and not typed["for_crew"]
        if (edits := form.edits()) or action in SAVES:
            edit_ticket(ticket=ticket, actor=actor, **edits)
        forgotten = [int(other)] if action == "forget" and is_id(other) else []
        change_contact(ticket=ticket, actor=actor, details=form.contact.items(), remove=forgotten)
        if action == "note" or (typed["note"] and not is_noted_with_it):
            add_note(ticket=ticket, actor=actor, text=typed["note"], for_crew=typed["for_crew"])
        if form.reassigns:
            to = form.people.get(typed["assignee"])
            assign(ticket=ticket, actor=actor, to=to, order_follows=action == "approve")
        if into:
            merge(ticket=ticket, into=into, actor=actor)
        else:
            _act(action, ticket, actor, typed, note=typed["note"] if is_noted_with_it else "")
    if form.reassigns and ticket.assignee and not (ticket.assignee_user_id or where_told(ticket)):
        text = _("%(name)s could not be told: they are in no direct chat or staff group with the bot.")
        messages.warning(request, text % {"name": ticket.assignee_name})
    is_saved = action in (*SAVES, "ungroup")
    outcome = _("Saved") if is_saved else ticket.events.latest("id").get_kind_display()
    link = link_to(ticket_url(ticket.pk), f"#{ticket.pk}", "underline")
    messages.success(request, format_html("{} · {}", link, outcome))
    if action == "reply":
        offer_to_save(request, ticket)
    if action in STAYS:
        return redirect(ticket_url(ticket.pk))
    return redirect(ticket_url(following) if following else "admin:index")


def _act(action: str, ticket: Ticket, actor: Actor, typed: dict[str, Any], *, note: str) -> None:
    if move := PLAIN_MOVES.get(action):
        move(ticket=ticket, actor=actor, note=note)
    elif action == "reject":
        transitions.reject(
            ticket=ticket, actor=actor, reason=typed["note"], share_reason=typed["share_reason"]
        )
    elif action in ("take", "take_over"):
        take(ticket=ticket, actor=actor, over=action == "take_over")
    elif action == "hold":
        until = typed["hold_until"] and start_of(typed["hold_until"])
        hold(ticket=ticket, actor=actor, reason=typed["hold_reason"], until=until)
    elif action == "ungroup":
        ungroup(tickets=Ticket.objects.filter(pk=ticket.pk))
    elif action == "reply":
        write_to_reporters(ticket=ticket, actor=actor, text=typed["letter"])
    elif action not in (*SAVES, "note", "forget"):
        raise Refused(_("There is no such action."))


def ticket_numbered(user: Any, typed: str) -> Ticket | None:
    number = typed.strip().lstrip("#＃")
    return visible_to(user, Ticket.objects.filter(pk=int(number))).first() if is_id(number) else None


def _merge_target(user: Any, number: str) -> Ticket:
    if into := ticket_numbered(user, number):
        return into
    raise Refused(_("Give the number of the ticket to merge this one into."))
