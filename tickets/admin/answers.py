from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from unfold.widgets import UnfoldAdminTextareaWidget

from bots.models import Reply
from common.admin import BaseAdmin, link_to
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.staff_messages import send_answer
from tickets.admin.defaults import only_bot, row_named
from tickets.intake.reader import redact
from tickets.models import SavedAnswer, Ticket, TicketEvent
from tickets.models.replies import link_of


def offer_to_save(request: HttpRequest, ticket: Ticket) -> None:
    """Staff have just written to its reporters, and are taken on to the next ticket."""
    if ticket.intent == Ticket.Kind.INQUIRY and (link := ticket.reply_links.order_by("reply").last()):
        url = f"{reverse('admin:tickets_savedanswer_add')}?reply={link.pk}"
        messages.info(request, link_to(url, _("Save as an answer"), "underline"))


class SavedAnswerForm(forms.ModelForm[SavedAnswer]):
    class Meta:
        widgets = {
            "questions": UnfoldAdminTextareaWidget(attrs={"rows": 4}),
            "text": UnfoldAdminTextareaWidget(attrs={"rows": 4}),
            "asked_by": forms.HiddenInput,
        }


@admin.register(SavedAnswer)
class SavedAnswerAdmin(BaseAdmin):
    form = SavedAnswerForm
    list_display = ["name", "answer", "bot"]
    list_select_related = ["bot"]
    list_filter = ["bot"]
    search_fields = ["name", "questions", "text"]
    ordering = ["name"]
    routes = {"<int:pk>/send/<int:number>/": "send"}

    @method_decorator(require_POST)
    def send(self, request: HttpRequest, pk: int, number: int) -> HttpResponse:
        answer = self.get_object_or_404(request, pk)
        ticket = get_object_or_404(Ticket, pk=number, conversation__bot=answer.bot_id, emergency=False)
        if not request.user.has_perm("tickets.change_ticket"):
            raise PermissionDenied
        try:
            send_answer(ticket=ticket, answer=answer, actor=Actor.of_user(request.user))
            messages.success(request, _("The answer is on its way, and the ticket is resolved."))
        except Refused as reason:
            messages.warning(request, str(reason))
        return redirect("admin:tickets_ticket_change", number)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["bot", "name", "questions", "text", *([] if obj else ["asked_by"])]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """From a reply that staff wrote, and the question that it answered."""
        if not (reply := row_named(request, "reply", Reply)):
            return only_bot(request)
        text, asked = reply.text, reply.message
        if link := link_of(reply):
            wrote = link.ticket.events.filter(kind=TicketEvent.Kind.WROTE)
            text = next((each.note for each in wrote if reply.pk in each.details.get("replies", ())), text)
            asked = link.ticket.messages().first()
        initial = {"bot": reply.conversation.bot_id, "text": text}
        if asked:
            initial |= {"questions": " ".join(redact(asked.text).split()), "asked_by": asked.member_id}
        return initial

    @admin.display(description=_("answer"))
    def answer(self, saved: SavedAnswer) -> str:
        return Truncator(saved.text).chars(80)
