"""One job for whoever has its order. It shows the private details, so it ends with the job."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.attachments.views import file_response
from bots.models import Attachment
from common.errors import Refused
from tickets.actions import holds
from tickets.actions.actors import Actor, Via
from tickets.actions.claims import take
from tickets.actions.front_desk import stored_photos
from tickets.actions.history import lock
from tickets.actions.notes import add_note
from tickets.actions.transitions import resolve
from tickets.models import Ticket
from tickets.orders.wording import other_places
from tickets.pages.access import behind_link, count_post, gone, show
from tickets.pages.forms import JobForm
from tickets.site.links import job_token

THANKS_SHOWN = timedelta(minutes=10)  # after it is resolved, in place of the job


@behind_link(job_token)
def page(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    if not ticket.is_pending:
        if not (ticket.resolved_at and timezone.now() < ticket.resolved_at + THANKS_SHOWN):
            return gone(request)
        if request.method == "POST":
            return redirect(request.path)
        return show(request, "tickets/pages/job_done.html", {"number": ticket.pk})
    form, refusal = JobForm(), None
    if request.method == "POST":
        form = JobForm(request.POST, request.FILES)
        try:
            count_post(request)
            if form.is_valid():
                _act(request.POST.get("do", ""), ticket, form.cleaned_data)
                return redirect(request.path)
        except Refused as reason:
            ticket, refusal = Ticket.objects.in_full().get(pk=ticket.pk), reason
    context = {
        "ticket": ticket,
        "desk": ticket.conversation.bot,
        "also_at": other_places(ticket),
        "photos": _photos(ticket),
        "fitter": _fitter(ticket),
        "is_in_hand": _is_in_hand(ticket),
    }
    return show(request, "tickets/pages/job.html", context | {"form": form, "refusal": refusal})


@behind_link(job_token)
def photo(request: HttpRequest, ticket: Ticket, pk: int) -> HttpResponse:
    if ticket.is_pending and (found := next((each for each in _photos(ticket) if each.pk == pk), None)):
        return file_response(request, found)
    raise Http404


def _act(action: str, ticket: Ticket, typed: dict[str, Any]) -> None:
    actor, ended = Actor(Via.JOB, _fitter(ticket) or typed["name"] or _("The crew")), ticket.job_links_ended
    with stored_photos(ticket=ticket, photos=typed["photos"]) as photos, transaction.atomic():
        lock(ticket)
        if ticket.job_links_ended != ended:
            raise Refused(_("This link no longer works."))
        if action == "finish":
            resolve(ticket=ticket, actor=replace(actor, message=photos), note=typed["note"])
            return
        if typed["note"] or photos:
            add_note(ticket=ticket, actor=replace(actor, message=photos), text=typed["note"] or _("Photo"))
        if action == "hold":
            until = typed["until"] and holds.start_of(typed["until"])
            holds.hold(ticket=ticket, actor=actor, reason=typed["reason"], until=until)
        elif action == "resume" and ticket.is_held:
            holds.resume(ticket=ticket, actor=actor)
        elif action == "take" and not (_is_in_hand(ticket) and ticket.taken_by == actor.name):
            take(ticket=ticket, actor=actor, over=not _is_in_hand(ticket))


def _is_in_hand(ticket: Ticket) -> bool:
    """One of the crew has taken it, and not a dispatcher."""
    return ticket.is_taken and (ticket.taken_by_user_id is None or ticket.taken_by == ticket.assignee_name)


def _fitter(ticket: Ticket) -> str:
    return ticket.taken_by if _is_in_hand(ticket) else ticket.assignee_name


def _photos(ticket: Ticket) -> list[Attachment]:
    return [each for each in ticket.photos if each.state == Attachment.State.STORED]
