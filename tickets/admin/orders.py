from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.buttons import RecordAdmin, badge, button
from bots.admin.replies import COLOURS, UndeliveredFilter
from bots.models.deliveries import GIVEN_UP
from common.errors import Refused
from tickets.actions import deliveries
from tickets.models import Alert, Order

DETAILS = [
    "state_label",
    "error",
    "decide",
    "ticket",
    "target_name",
    "words",
    "attempts",
    "created_at",
    "sent_at",
    "key",
]


class UndeliveredParcels(UndeliveredFilter):
    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.undelivered() if self.value() else queryset


class ParcelAdmin(RecordAdmin):
    list_display = ["title", "state_label", "decide", "target_name", "error", "created_at"]
    list_select_related = ["target"]
    search_fields = ["text"]
    ordering = ["-id"]
    fields = readonly_fields = DETAILS
    button_permission = "tickets.change_order"
    button_fields = ["decide"]
    actions = ["send_failed_again"]
    can_delete = False  # later orders depend on what earlier ones told the target

    @display(description=_("state"), ordering="state")
    def state_label(self, parcel: Order | Alert) -> str:
        if parcel.target is None and parcel.state == Alert.State.WITHHELD:
            return badge(_("No on-call target"), "warning")
        return badge(parcel.get_state_display(), COLOURS.get(parcel.state))

    @display(description=_("target"), ordering="target")
    def target_name(self, parcel: Order | Alert) -> str:
        return str(parcel.target or "")

    @display(description=_("text"))
    def words(self, parcel: Order | Alert) -> str:
        return format_html(
            '<div style="white-space: pre-wrap; overflow-wrap: anywhere">{}</div>', parcel.text
        )

    @display(description=_("action"))
    def decide(self, parcel: Order | Alert) -> str:
        if parcel.is_stalled:
            return self.show_button("try_now", parcel)
        if parcel.state not in GIVEN_UP:
            return ""
        again = self.show_button(
            "send_anyway" if parcel.state == Order.State.UNKNOWN else "send_again", parcel
        )
        return format_html('<div class="gd-row">{}{}</div>', again, self.show_button("mark_arrived", parcel))

    @button(_("Try now"))
    def try_now(self, parcel: Order | Alert) -> str:
        if not (deliveries.try_now(parcel=parcel) or parcel.is_stalled):
            raise Refused(gettext("It no longer waits for a decision."))
        return gettext("It is being tried now.")

    @button(_("Send again"))
    def send_again(self, parcel: Order | Alert) -> str:
        if not deliveries.send_again(parcel=parcel):
            raise Refused(gettext("It no longer waits for a decision."))
        return gettext("It is back in the queue.")

    @button(_("Send again"), confirm=_("It may have arrived already. Send it again?"))
    def send_anyway(self, parcel: Order | Alert) -> str:
        return self.send_again(parcel)

    @button(_("They have it"), confirm=_("Has it arrived, or have you passed it on yourself?"))
    def mark_arrived(self, parcel: Order | Alert) -> str:
        if not deliveries.mark_arrived(parcel=parcel):
            raise Refused(gettext("It no longer waits for a decision."))
        return gettext("It is marked as sent.")

    @admin.action(description=_("Send the failed ones again"), permissions=["press"])
    def send_failed_again(self, request: HttpRequest, parcels: QuerySet[Any]) -> None:
        """Those that may have arrived are decided one by one."""
        failed = parcels.filter(state=Order.State.FAILED).order_by("id")
        count = sum(deliveries.send_again(parcel=each) for each in failed)
        self.message_user(request, gettext("Back in the queue: %(count)d.") % {"count": count})


@admin.register(Order)
class OrderAdmin(ParcelAdmin):
    list_filter = [UndeliveredParcels, "state", "type", "ticket__conversation__bot"]


@admin.register(Alert)
class AlertAdmin(ParcelAdmin):
    list_filter = [UndeliveredParcels, "state", "type", "bot"]
