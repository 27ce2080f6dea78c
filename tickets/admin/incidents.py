from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.decorators import action
from unfold.widgets import UnfoldAdminTextareaWidget

from common.admin import BaseAdmin
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.history import has_news, last_entry
from tickets.actions.incident_members import ungroup
from tickets.actions.incidents import approve_incident, order_as_one, resolve_incident, update_incident
from tickets.actions.staff_messages import LONGEST_TEXT
from tickets.admin.review.bulk import posted_number
from tickets.admin.tickets import ungrouped
from tickets.models import Incident, Ticket
from tickets.models.tickets import PENDING


class TicketInline(TabularInline):
    model = Ticket
    fields = readonly_fields = ["title", "location", "status", "opened_at"]
    ordering = ["id"]
    show_change_link = True
    can_delete = False
    max_num = 0


class AsOfForm(forms.ModelForm[Any]):
    as_of = forms.IntegerField(initial=last_entry, required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        """Of two who have changed one field, the second is refused."""
        super().clean()
        for name in self.changed_data if self.instance.pk else ():
            shown, field = self[name], self.fields[name]
            seen = field.hidden_widget().value_from_datadict(self.data, self.files, shown.html_initial_name)
            if seen is not None and all(
                field.has_changed(shown.initial, each) for each in (seen, shown.data)
            ):
                self.add_error(name, _("A colleague has changed this meanwhile. Open the page again."))


class IncidentForm(AsOfForm):
    update = forms.CharField(
        label=_("Message to all reporters"),
        help_text=_("Sent when you save: one message in each group where it was reported."),
        max_length=LONGEST_TEXT,
        required=False,
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 3}),
    )


class BaseIncidentAdmin(BaseAdmin):
    actions = ["approve_selected", "resolve_selected"]
    list_filter = ["bot"]
    list_select_related = ["bot"]
    list_per_page = 50
    ordering = ["-starts_at"]
    change_list_template = "tickets/review/as_of_list.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = super().changelist_view(request, {"as_of": last_entry()})
        return response

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request).annotate(ticket_count=Count("tickets"))
        return rows

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [TicketInline] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        """So that a field counts as changed only if this person changed it."""
        return super().formfield_for_dbfield(db_field, request, show_hidden_initial=True, **options)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            untouched = {each.name for each in obj._meta.concrete_fields} - {*form.changed_data}
            obj.refresh_from_db(
                fields=untouched, from_queryset=Incident.objects.select_for_update(no_key=True)
            )
        super().save_model(request, obj, form, change)

    @admin.display(description=_("tickets"), ordering="ticket_count")
    def size(self, incident: Any) -> int:
        return int(incident.ticket_count)

    def act(
        self,
        request: HttpRequest,
        change: Callable[..., list[Ticket]],
        incidents: Iterable[Incident],
        **more: str,
    ) -> None:
        as_of = posted_number(request, "as_of")

        def act_on(incident: Incident) -> None:
            pending = incident.tickets.filter(status__in=PENDING)
            if not more and (news := [f"#{each.pk}" for each in pending if has_news(each, as_of)]):
                text = gettext("New or changed since you opened the page, and so left alone: %(numbers)s")
                messages.warning(request, text % {"numbers": ", ".join(news)})
            try:
                tickets = change(incident=incident, actor=Actor.of_user(request.user), as_of=as_of, **more)
            except Refused as reason:
                messages.warning(request, f"{incident}: {reason}")
            else:
                done = ngettext("Done for %(count)d ticket.", "Done for %(count)d tickets.", len(tickets))
                messages.success(request, f"{incident}: {done % {'count': len(tickets)}}")

        for incident in incidents:
            transaction.on_commit(partial(act_on, incident))  # Django saves a form in one transaction

    @admin.action(description=_("Approve all their tickets"), permissions=["change"])
    def approve_selected(self, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        self.act(request, approve_incident, incidents)

    @admin.action(description=_("Resolve all their tickets"), permissions=["change"])
    def resolve_selected(self, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        self.act(request, resolve_incident, incidents)

    @action(description=_("Resolve all its tickets"), permissions=["change"])
    def resolve_all(self, request: HttpRequest, incident: Incident) -> None:
        self.act(request, resolve_incident, [incident])


@admin.register(Incident)
class IncidentAdmin(BaseIncidentAdmin):
    list_display = ["title", "location", "size", "bot", "starts_at"]
    form = IncidentForm
    can_add = can_delete = False
    readonly_fields = ["building", "bot", "starts_at"]
    actions = [*BaseIncidentAdmin.actions, "dissolve"]
    actions_submit_line = ["one_order", "approve_all", "resolve_all"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        editing = ["update", "as_of"] if self.has_change_permission(request, obj) else []
        return ["title", *self.readonly_fields, *editing]

    def save_model(self, request: HttpRequest, obj: Incident, form: IncidentForm, change: bool) -> None:
        if text := form.cleaned_data["update"]:
            self.act(request, update_incident, [obj], text=text)
        super().save_model(request, obj, form, change)

    @action(description=_("Approve as one order"), permissions=["change"])
    def one_order(self, request: HttpRequest, incident: Incident) -> None:
        self.act(request, order_as_one, [incident])

    @action(description=_("Approve all its tickets"), permissions=["change"])
    def approve_all(self, request: HttpRequest, incident: Incident) -> None:
        self.act(request, approve_incident, [incident])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Incident]:
        return super().get_queryset(request).filter(planned=False)

    @admin.display(description=_("building"))
    def building(self, incident: Incident) -> str:
        return incident.location

    @admin.action(description=_("Undo the grouping"), permissions=["change"])
    def dissolve(self, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        tickets = Ticket.objects.filter(incident__in=incidents.values("pk"))
        self.message_user(request, ungrouped(ungroup(tickets=tickets)))
