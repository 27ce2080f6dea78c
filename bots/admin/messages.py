from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from bots.admin.buttons import RecordAdmin, badge, button
from bots.inbox.failures import retry_parked
from bots.models import Message, Status
from common.errors import Refused

COLOURS = {
    Status.QUEUED: "info",
    Status.NEED_MORE_INFO: "warning",
    Status.SAVED: "success",
    Status.UPDATED: "success",
    Status.FAILED: "danger",
}


@admin.register(Message)
class MessageAdmin(RecordAdmin):
    list_display = ["__str__", "member", "conversation", "status_label", "error", "received_at", "again"]
    list_select_related = ["member", "conversation"]
    list_filter = ["state", "conversation__bot"]
    search_fields = ["text", "member__name"]
    ordering = ["-id"]
    fields = readonly_fields = [
        "conversation",
        "member",
        "received_at",
        "status_label",
        "failures",
        "error",
        "again",
    ]
    button_fields = ["again"]
    actions = ["retry_selected"]
    change_form_before_template = "bots/admin/message.html"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> Any:
        return super().render_change_form(request, {**context, "messages_shown": [options["obj"]]}, **options)

    @display(description=_("status"))
    def status_label(self, message: Message) -> str:
        return badge(message.status.label, COLOURS.get(message.status))

    @display(description=_("action"))
    def again(self, message: Message) -> str:
        return self.show_button("retry", message) if message.state == Message.State.PARKED else ""

    @button(_("Try again"))
    def retry(self, message: Message) -> str:
        if not retry_parked(message=message):
            raise Refused(gettext("That message is not parked."))
        return gettext("The message is back in the queue.")

    @action(description=_("Try the parked ones again"), permissions=["press"])
    def retry_selected(self, request: HttpRequest, messages: QuerySet[Message]) -> None:
        parked = messages.filter(state=Message.State.PARKED).order_by("id")
        count = sum(retry_parked(message=message) for message in parked)
        self.message_user(request, gettext("Back in the queue: %(count)d.") % {"count": count})
