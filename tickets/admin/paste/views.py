from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from bots.models import Conversation
from common.admin import admin_page, is_id
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.manual_tickets import file_messages
from tickets.admin.paste.forms import PasteForm
from tickets.admin.paste.results import Results
from tickets.imports.paste import groups, replies
from tickets.imports.paste.messages import MOST_MESSAGES, Pasted, say_again

NAMES_OFFERED = 200


def may_paste(user: Any) -> bool:
    return bool(user.has_perm("tickets.add_ticket"))


def box(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    if not may_paste(request.user):
        raise PermissionDenied
    group = None if pk is None else _group(request, pk)
    if request.method != "POST":
        form = PasteForm(request.user, initial={"group": group and PasteForm.choice_of(group)})
    elif (form := PasteForm(request.user, request.POST, request.FILES)).is_valid():
        try:
            address = _announce(request, *form.save())
            return JsonResponse({"next": address}) if _is_script(request) else redirect(address)
        except Refused as reason:
            form.add_error(None, str(reason))
    if _is_script(request):  # the page stays as it is, with its photos
        return JsonResponse({"errors": form.errors}, status=400)
    context = {"title": _("Paste box"), "form": form, "most_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
    context |= _about(request, group)
    return admin_page(request, "tickets/paste/box.html", context)


@require_safe
def results(request: HttpRequest, pk: int) -> HttpResponse:
    group = _group(request, pk)
    context = {"group": group, "results": _results(request, group)}
    return TemplateResponse(request, "tickets/paste/results.html", context)


@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    """The buttons among the results. Each is named for its action, and holds the ids that it acts on."""
    group, address = _group(request, pk), reverse("paste-group", args=[pk], query=request.GET)

    def chosen(name: str) -> list[int]:
        return _numbers(request.POST.getlist(name))

    if "file" in request.POST:
        return _file(request, group, chosen("file") or chosen("message")) or redirect(address)
    if "again" in request.POST:
        if repeated := list(group.messages.filter(pk__in=chosen("repeated")).order_by("id")):
            return redirect(_announce(request, group, say_again(group=group, messages=repeated)))
        messages.warning(request, _("Tick at least one message."))
    replies.mark_copied(group=group, ids=chosen("copied"))
    replies.drop(group=group, ids=chosen("drop"))
    for member in group.members.filter(pk__in=chosen("resident")):
        groups.mark_as_resident(member=member)
    return redirect(address)


def _file(request: HttpRequest, group: Conversation, numbers: list[int]) -> HttpResponse | None:
    try:
        if not (ticked := list(group.messages.filter(pk__in=numbers))):
            raise Refused(_("Tick at least one message."))
        ticket = file_messages(messages=ticked, actor=Actor.of_user(request.user))
    except Refused as reason:
        messages.warning(request, str(reason))
        return None
    return redirect("admin:tickets_ticket_change", ticket.pk)


def _group(request: HttpRequest, pk: int) -> Conversation:
    if not may_paste(request.user):
        raise PermissionDenied
    return get_object_or_404(groups.groups_of(request.user), pk=pk)


def _announce(request: HttpRequest, group: Conversation, pasted: Pasted) -> str:
    text = _("New messages: %(new)d.") % {"new": pasted.new}
    if pasted.seen:
        text += " " + _("Known already, and left out: %(seen)d.") % {"seen": pasted.seen}
    messages.success(request, text)
    query = {"paste": pasted.id, "seen": ".".join(map(str, pasted.doubtful))}
    return reverse("paste-group", args=[group.pk], query={k: v for k, v in query.items() if v})


def _about(request: HttpRequest, group: Conversation | None) -> dict[str, Any]:
    waiting = dict(replies.to_copy(request.user).values_list("conversation").annotate(Count("pk")))
    listed = groups.groups_of(request.user).order_by("-last_message_at")
    context: dict[str, Any] = {"groups": [(each, waiting.get(each.pk, 0)) for each in listed], "group": group}
    if group:
        context["results"] = _results(request, group)
        context["staff"] = group.members.filter(is_bot=True).order_by("name")
        context["residents"] = group.members.filter(is_bot=False).order_by("-id")[:NAMES_OFFERED]
    return context


def _results(request: HttpRequest, group: Conversation) -> Results:
    paste = request.GET.get("paste", "")
    return Results(group, paste if paste.isalnum() else "", tuple(_numbers(request.GET.getlist("seen"))))


def _numbers(values: Iterable[str]) -> list[int]:
    pieces = [piece for value in values for piece in value.split(".")][:MOST_MESSAGES]
    return [int(piece) for piece in pieces if is_id(piece)]


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
