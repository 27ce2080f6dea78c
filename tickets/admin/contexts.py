from django.contrib import admin
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from common.admin import BaseAdmin
from tickets.models import MessageContext


@admin.register(MessageContext)
class MessageContextAdmin(BaseAdmin):
    can_add = can_change = can_delete = False
    list_display = ["member", "so_far", "place", "photos", "waits_for", "conversation", "expires_at"]
    list_filter = ["conversation__bot"]
    list_select_related = ["member", "conversation"]
    ordering = ["-last_fragment_at"]
    fields = [
        ("member", "conversation"),
        "so_far",
        ("place", "waits_for"),
        ("last_fragment_at", "expires_at"),
    ]
    readonly_fields = ["so_far", "place", "waits_for"]
    change_form_after_template = "tickets/context_sources.html"

    @admin.display(description=_("description"))
    def so_far(self, context: MessageContext) -> str:
        return Truncator(" / ".join(fault.description for fault in context.value.faults)).chars(100)

    @admin.display(description=_("location"))
    def place(self, context: MessageContext) -> str:
        value = context.value
        places = [*(fault.place for fault in value.faults), value.place]
        return next((place.text for place in places if place), "")

    @admin.display(description=_("photos"))
    def photos(self, context: MessageContext) -> int:
        return len(context.value.photos)

    @admin.display(description=_("waits for"))
    def waits_for(self, context: MessageContext) -> str:
        return str(_("A location") if context.value.faults else _("What is wrong"))
