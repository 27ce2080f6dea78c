from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from bots.admin.buttons import RecordAdmin, badge, button
from bots.models import Reply
from bots.models.deliveries import GIVEN_UP
from bots.outbox.replies import send_reply_again
from common.errors import Refused

COLOURS = {"pending": "info", "sending": "info", "sent": "success", "failed": "danger", "unknown": "warning"}


class UndeliveredFilter(admin.SimpleListFilter):
    title = _("delivery")
    parameter_name = "delivery"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("undelivered", gettext("Undelivered"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Reply]) -> QuerySet[Reply]:
        return queryset.filter(state__in=GIVEN_UP) if self.value() else queryset


@admin.register(Reply)
class ReplyAdmin(RecordAdmin):
    list_display = ["__str__", "conversation", "state_label", "error", "created_at", "again"]
    list_select_related = ["conversation__bot"]
    list_filter = [UndeliveredFilter, "state", "conversation__bot"]
    search_fields = ["text"]
    ordering = ["-id"]
    fields = readonly_fields = [
        *("text", "conversation", "message", "run", "state_label"),
        *("attempts", "error", "created_at", "sent_at", "again"),
    ]
    button_fields = ["again"]
    actions = ["send_selected_again"]

    @display(description=_("state"), ordering="state")
    def state_label(self, reply: Reply) -> str:
        return badge(reply.get_state_display(), COLOURS.get(reply.state))

    @display(description=_("action"))
    def again(self, reply: Reply) -> str:
        return self.show_button("send_again", reply) if reply.state in GIVEN_UP else ""

    @button(_("Send again"))
    def send_again(self, reply: Reply) -> str:
        if not send_reply_again(reply=reply):
            raise Refused(gettext("Only an undelivered reply can be sent again."))
        return gettext("The reply is back in the queue.")

    @action(description=_("Send the undelivered ones again"), permissions=["press"])
    def send_selected_again(self, request: HttpRequest, replies: QuerySet[Reply]) -> None:
        undelivered = replies.filter(state__in=GIVEN_UP).order_by("id")
        count = sum(send_reply_again(reply=reply) for reply in undelivered)
        self.message_user(request, gettext("Back in the queue: %(count)d.") % {"count": count})
