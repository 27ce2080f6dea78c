from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots import energy
from bots.admin.buttons import ButtonAdmin, RecordAdmin, button
from bots.models import Conversation, EnergyChange, Strategy

ENERGY_FIELDS = ["energy_level", "energy_with_refill", "energy_history"]
CHANGES_SHOWN = 5


def uses_energy(conversation: Conversation) -> bool:
    return bool(conversation.bot.agent_id and conversation.bot.message_handler_type == Strategy.ACTIVE)


def _gauge(conversation: Conversation, *, refill: str = "") -> str:
    return render_to_string("bots/admin/energy_gauge.html", {"conversation": conversation, "refill": refill})


class EnergyMixin(ButtonAdmin):
    """The energy column and fields of the conversations' admin."""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Whoever may not press the button gets the bare gauge.
        hidden = ["energy_level" if self.has_change_permission(request, obj) else "energy_with_refill"]
        if not request.user.has_perm("bots.view_energychange"):
            hidden.append("energy_history")
        if not (obj and uses_energy(obj)):
            hidden = ENERGY_FIELDS
        return [name for name in super().get_fields(request, obj) if name not in hidden]

    @display(description=_("energy"))
    def energy_level(self, conversation: Conversation) -> str:
        return _gauge(conversation) if uses_energy(conversation) else ""

    @display(description=_("energy"))
    def energy_with_refill(self, conversation: Conversation) -> str:
        is_full = conversation.energy == conversation.bot.energy_max
        return _gauge(conversation, refill="" if is_full else self.show_button("refill", conversation))

    @display(description=_("energy history"))
    def energy_history(self, conversation: Conversation) -> str:
        changes = conversation.energy_changes.order_by("-id")[:CHANGES_SHOWN]
        return render_to_string(
            "bots/admin/energy_history.html", {"conversation": conversation, "changes": changes}
        )

    @button(_("Refill"))
    def refill(self, conversation: Conversation) -> str:
        energy.refill(conversation=conversation)
        return gettext("The energy is full again.")


@admin.register(EnergyChange)
class EnergyChangeAdmin(RecordAdmin):
    list_display = ["at", "conversation", "reason", "change", "level", "message"]
    list_display_links = None
    list_select_related = ["conversation", "message"]
    list_filter = ["reason", "conversation__bot"]
    ordering = ["-id"]

    @display(description=_("change"))
    def change(self, row: EnergyChange) -> str:
        return f"{row.amount:+}"

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A conversation's history goes with it."""
        return request.user.has_perm("bots.delete_conversation")
