from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminTextareaWidget

from tickets.admin.tickets import ungrouped
from tickets.desk.site import Site
from tickets.incidents import things_out, ungroup
from tickets.models import Incident, PlannedOutage, Ticket


class TicketInline(TabularInline):
    model = Ticket
    fields = readonly_fields = ["description", "location", "status", "opened_at"]
    ordering = ["id"]
    show_change_link = True
    can_delete = False
    max_num = 0


class WithTickets(ModelAdmin):
    list_filter = ["bot"]
    list_select_related = ["bot"]
    ordering = ["-starts_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request).annotate(ticket_count=Count("tickets"))
        return rows

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [TicketInline] if obj else []

    @admin.display(description=_("tickets"), ordering="ticket_count")
    def size(self, incident: Any) -> int:
        return int(incident.ticket_count)


@admin.register(Incident)
class IncidentAdmin(WithTickets):
    list_display = ["title", "location", "size", "bot", "starts_at"]
    fields = ["title", "building", "bot", "starts_at"]
    readonly_fields = ["building", "bot", "starts_at"]
    actions = ["dissolve"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Incident]:
        return super().get_queryset(request).filter(planned=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("building"))
    def building(self, incident: Incident) -> str:
        return incident.location

    @admin.action(description=_("Undo the grouping"), permissions=["change"])
    def dissolve(self, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        tickets = Ticket.objects.filter(incident__in=incidents.values("pk"))
        self.message_user(request, ungrouped(ungroup(tickets=tickets)))


class PlannedOutageForm(forms.ModelForm[PlannedOutage]):
    class Meta:
        widgets = {"notice": UnfoldAdminTextareaWidget(attrs={"rows": 3})}

    def clean(self) -> None:
        super().clean()
        bot, title = self.cleaned_data.get("bot"), self.cleaned_data.get("title")
        if bot and title and not things_out(Site.of_bot(bot), title):
            problem = _("No report would match this. Name the thing, such as water, power or the lift.")
            self.add_error("title", problem)


@admin.register(PlannedOutage)
class PlannedOutageAdmin(WithTickets):
    form = PlannedOutageForm
    list_display = ["title", "location", "starts_at", "ends_at", "size", "bot"]
    fields = ["bot", "title", "location", "starts_at", "ends_at", "notice"]
