"""A conversation's page is live: its socket says that something changed, and it fetches the transcript."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from bots import desk, live, timeline
from bots.admin.buttons import ButtonAdmin, button
from bots.chat.policy import set_muted
from bots.models import Conversation, Message
from bots.outbox.windows import window_of
from bots.roles.limits import visible_to
from bots.roles.sockets import StaffSocket
from bots.templatetags.transcripts import lines_of, transcript_messages, transcript_replies
from common.admin import is_id
from common.errors import Refused

MOST_TICKED = 100


class ConversationSocket(StaffSocket):
    """One call stands for all the changes until the page says that it has caught up."""

    has_news = page_is_busy = False

    def groups_for(self, user: Any) -> list[str]:
        asked = Conversation.objects.filter(pk=self.scope["url_route"]["kwargs"]["pk"])
        return [live.conversation_group(pk) for pk in visible_to(user, asked).values_list("pk", flat=True)]

    async def conversation_changed(self, event: dict[str, Any]) -> None:
        self.has_news = True
        await self._call()

    async def receive(self, *args: Any, **options: Any) -> None:
        self.page_is_busy = False
        await self._call()

    async def _call(self) -> None:
        if self.has_news and not self.page_is_busy:
            self.has_news, self.page_is_busy = False, True
            await self.send_json({"type": "changed"})


class LiveTranscriptMixin(ButtonAdmin):
    routes = ButtonAdmin.routes | {
        "<int:pk>/transcript/": "transcript",
        "<int:pk>/answer/": "answer",
        "<int:pk>/act/<slug:action>/": "act",
    }
    change_form_outer_before_template = "bots/admin/conversation.html"

    class Media:
        js = ["bots/watch.js"]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> Any:
        if conversation := options.get("obj"):
            context.update(self._transcript_context(request, conversation))
        return super().render_change_form(request, context, **options)

    @method_decorator(require_safe)
    def transcript(self, request: HttpRequest, pk: int) -> HttpResponse:
        context = self._transcript_context(request, self.get_object_or_404(request, pk))
        return TemplateResponse(request, "bots/admin/conversation_live.html", context)

    @method_decorator(require_POST)
    def answer(self, request: HttpRequest, pk: int) -> HttpResponse:
        conversation = self.get_object_or_404(request, pk)
        if not self.has_change_permission(request, conversation):
            raise PermissionDenied
        text, message = request.POST.get("text", ""), next(reversed(_ticked(request, conversation)), None)
        try:
            reply = desk.answer(conversation=conversation, text=text, by=request.user, message=message)
        except Refused as reason:
            return JsonResponse({"error": str(reason)}, status=400)
        return JsonResponse({"reply": reply.pk})

    @method_decorator(require_POST)
    def act(self, request: HttpRequest, pk: int, action: str) -> HttpResponse:
        conversation = self.get_object_or_404(request, pk)
        if (chosen := desk.message_actions(request.user).get(action)) is None:
            raise PermissionDenied
        try:
            if not (messages := _ticked(request, conversation)):
                raise Refused(gettext("Tick at least one message."))
            return JsonResponse({"next": chosen.run(messages=messages, by=request.user)})
        except Refused as reason:
            return JsonResponse({"error": str(reason)}, status=400)

    @button(_("Mute the bot"))
    def mute(self, conversation: Conversation) -> str:
        set_muted(conversation=conversation, muted=True)
        return gettext("The bot does not chat. Reports and commands still work.")

    @button(_("Unmute"))
    def unmute(self, conversation: Conversation) -> str:
        set_muted(conversation=conversation, muted=False)
        return gettext("The bot chats again.")

    def _transcript_context(self, request: HttpRequest, conversation: Conversation) -> dict[str, Any]:
        page = timeline.page_of(
            transcript_messages().filter(conversation=conversation),
            transcript_replies().filter(conversation=conversation),
            before=request.GET.get("before", ""),
        )
        return {
            "conversation": conversation,
            "lines": lines_of(page.entries),
            "earlier": page.earlier,
            "may_answer": self.has_change_permission(request, conversation),
            "why_no_answers": desk.why_no_answers(conversation),
            "window": window_of(conversation),
            "message_actions": desk.message_actions(request.user).values(),
            "mute_button": self.show_button("unmute" if conversation.muted else "mute", conversation),
        }


def _ticked(request: HttpRequest, conversation: Conversation) -> list[Message]:
    ids = [each for each in request.POST.getlist("message") if is_id(each)]
    rows = conversation.messages.filter(pk__in=ids[:MOST_TICKED])
    return list(rows.select_related("member", "topic").order_by("id"))
