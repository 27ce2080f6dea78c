from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget

from tickets.actions.incident_members import regroup_for, things_out
from tickets.admin.announcements import offer_to_announce
from tickets.admin.incidents import AsOfForm, BaseIncidentAdmin
from tickets.models import PlannedOutage
from tickets.site.settings import Site


class PlannedOutageForm(AsOfForm):
    class Meta:
        widgets = {"notice": UnfoldAdminTextareaWidget(attrs={"rows": 3})}

    def clean(self) -> None:
        super().clean()
        if not (bot := self.cleaned_data.get("bot")):
            return
        site, title = Site.of_bot(bot), self.cleaned_data.get("title")
        if title and not things_out(site, title):
            problem = _("No report would match this. Name the thing, such as water, power or the lift.")
            self.add_error("title", problem)
        buildings = site.buildings(self.cleaned_data.get("location", ""))
        if unknown := [each for each in buildings if not site.is_a_building(each)]:
            text = gettext(
                "No report would match “%(name)s”. Name buildings, such as “1-3, 5”, or leave it empty."
            )
            self.add_error("location", text % {"name": unknown[0]})


@admin.register(PlannedOutage)
class PlannedOutageAdmin(BaseIncidentAdmin):
    form = PlannedOutageForm
    list_display = ["title", "location", "starts_at", "ends_at", "size", "bot"]
    readonly_fields = ["covers"]
    actions_submit_line = ["resolve_all"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        as_of = ["as_of"] if obj and self.has_change_permission(request, obj) else []
        covers = ["covers"] if obj else []
        return ["bot", "title", "location", *covers, "starts_at", "ends_at", "notice", *as_of]

    def save_model(self, request: HttpRequest, obj: PlannedOutage, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(lambda: regroup_for(outage=obj))
        messages.info(request, gettext("It covers: %(where)s.") % {"where": self.covers(obj)})
        offer_to_announce(request, obj)

    @admin.display(description=_("understood as"))
    def covers(self, outage: PlannedOutage) -> str:
        return ", ".join(Site.of_bot(outage.bot).buildings(outage.location)) or gettext("the whole site")
