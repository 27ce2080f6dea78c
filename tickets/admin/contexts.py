from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from tickets.models import MessageContext


@admin.register(MessageContext)
class MessageContextAdmin(ModelAdmin):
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

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("description"))
    def so_far(self, context: MessageContext) -> str:
        return Truncator(" / ".join(fault.description for fault in context.value.faults)).chars(100)

    @admin.display(description=_("location"))
    def place(self, context: MessageContext) -> str:
        value = context.value
        return next(
            (place.text for place in (*(fault.place for fault in value.faults), value.place) if place), ""
        )

    @admin.display(description=_("photos"))
    def photos(self, context: MessageContext) -> int:
        return len(context.value.photos)

    @admin.display(description=_("waits for"))
    def waits_for(self, context: MessageContext) -> str:
        return str(_("A location") if context.value.faults else _("What is wrong"))
