"""The form for a phone call or a walk-in."""

from secrets import token_hex
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.conversations import lock_conversation
from bots.inbox.incoming import MAX_TEXT_LENGTH
from bots.models import Bot, Conversation
from bots.models.conversations import NAME_LENGTH
from bots.roles.limits import visible_to
from common.admin import admin_page
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.front_desk import fault_as_typed, file_ticket, filed_before, open_calls
from tickets.actions.merges import merge
from tickets.admin.review.duplicates import Duplicate, likely_duplicates
from tickets.admin.review.forms import ContactFields, Lines
from tickets.admin.review.page import ticket_numbered, ticket_url
from tickets.models import Ticket
from tickets.models.tickets import LOCATION_LENGTH
from tickets.site.settings import Site

FAULT_FIELDS = ("description", "location", "emergency")


class NewTicketForm(ContactFields):
    key = forms.CharField(max_length=32, initial=lambda: token_hex(8), widget=forms.HiddenInput)
    bot: Any = forms.ModelChoiceField(None, label=_("Bot"), empty_label=None)
    description = Lines(label=_("What is wrong?"), max_length=MAX_TEXT_LENGTH)
    location = forms.CharField(label=_("Location"), required=False, max_length=LOCATION_LENGTH)
    emergency = forms.BooleanField(label=_("Emergency"), required=False)
    name = forms.CharField(label=_("Caller's name"), required=False, max_length=NAME_LENGTH)

    def __init__(self, data: Any, *, bots: Any) -> None:
        super().__init__(data)
        field: Any = self.fields["bot"]
        field.queryset = bots
        self.fields["description"].widget.attrs["autofocus"] = True

    @property
    def fault(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in FAULT_FIELDS}


def page(request: HttpRequest) -> HttpResponse:
    """The first press stops at likely duplicates, unless it is an emergency."""
    bots = visible_to(request.user, Bot.objects.order_by("-enabled", "id"))
    form = NewTicketForm(request.POST if request.method == "POST" else None, bots=bots)
    action, _colon, number = request.POST.get("do", "").partition(":")
    context = {"title": gettext("New ticket"), "form": form, "has_choice": len(bots) != 1, "bots": bots}
    if form.is_valid():
        context["duplicates"] = _duplicates(request, form)
        try:
            if action in ("anyway", "join") or not context["duplicates"]:
                return _file(request, form, into=ticket_numbered(request.user, number))
        except Refused as reason:
            context["refusal"] = reason
    return admin_page(request, "tickets/review/new.html", context)


def _duplicates(request: HttpRequest, form: NewTicketForm) -> list[Duplicate]:
    bot = form.cleaned_data["bot"]
    site, draft = Site.of_bot(bot), Ticket(conversation=Conversation(bot=bot))
    draft.set_fault(site.settings.placed(fault_as_typed(site, **form.fault)))
    if draft.emergency or filed_before(bot=bot, key=_key(form)):
        return []
    return likely_duplicates(draft, request.user)


def _key(form: NewTicketForm) -> str:
    """A second press files nothing more. After Back, other words are another call."""
    return repr(list(form.cleaned_data.values()))


@transaction.atomic
def _file(request: HttpRequest, form: NewTicketForm, *, into: Ticket | None) -> HttpResponse:
    bot, actor = form.cleaned_data["bot"], Actor.of_user(request.user)
    if into:
        for conversation in sorted({into.conversation, open_calls(bot=bot)}, key=lambda each: each.pk):
            lock_conversation(conversation)
    ticket = file_ticket(bot=bot, actor=actor, key=_key(form), contact=form.contact, **form.fault)
    if into and not ticket.merged_into_id:
        merge(ticket=ticket, into=into, actor=actor)
    number = ticket.merged_into_id or ticket.pk
    text = gettext("The caller is now on #%(number)s.") if into else gettext("Filed as #%(number)s.")
    messages.success(request, text % {"number": number})
    return redirect(ticket_url(number))
