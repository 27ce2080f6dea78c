from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from unfold.admin import ModelAdmin
from unfold.decorators import display
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget

from tickets.categories import category_choices, category_label
from tickets.desk.site import Site
from tickets.incidents import ungroup
from tickets.life.actors import Actor
from tickets.life.editing import edit_ticket
from tickets.models import Ticket
from tickets.models.tickets import TicketQuerySet

EDITABLE = ["description", "location", "intent", "category", "emergency"]
TONES = {
    Ticket.Status.INCOMPLETE: "warning",
    Ticket.Status.DRAFT: "info",
    Ticket.Status.APPROVED: "primary",
    Ticket.Status.DISPATCHED: "primary",
    Ticket.Status.RESOLVED: "success",
}


class TicketForm(forms.ModelForm[Ticket]):
    category = forms.ChoiceField(label=_("Category"), widget=UnfoldAdminSelectWidget)

    class Meta:
        model = Ticket
        fields = EDITABLE
        widgets = {"description": UnfoldAdminTextareaWidget(attrs={"rows": 3})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            # So that only what staff changed is saved, and not a stale copy of what the reporter has since.
            field.show_hidden_initial = True
        if isinstance(category := self.fields.get("category"), forms.ChoiceField):
            known = Site.of(self.instance.conversation).builtin.categories
            category.choices = category_choices([*known, self.instance.category])


class CategoryFilter(admin.SimpleListFilter):
    title = _("category")
    parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return category_choices(
            model_admin.get_queryset(request).order_by().values_list("category", flat=True).distinct()
        )

    def queryset(self, request: HttpRequest, queryset: QuerySet[Ticket]) -> QuerySet[Ticket]:
        return queryset.filter(category=self.value()) if self.value() else queryset


@admin.register(Ticket)
class TicketAdmin(ModelAdmin):
    form = TicketForm
    list_display = ["headline", "place", "state", "notes", "kind", "reported_by", "conversation", "opened_at"]
    list_filter = ["status", "emergency", "intent", CategoryFilter, "flag", "conversation__bot", "opened_at"]
    search_fields = ["description", "location", "reporters__member__name"]
    ordering = ["-id"]
    show_full_result_count = False
    actions = ["take_out_of_incident"]
    fields = [
        "description",
        ("location", "location_source"),
        ("intent", "category"),
        ("emergency", "status"),
        ("reported_by", "opened_at"),
        ("conversation", "read_by"),
    ]
    readonly_fields = ["status", "location_source", "conversation", "reported_by", "opened_at", "read_by"]
    change_form_before_template = "tickets/ticket_notices.html"
    change_form_after_template = "tickets/ticket_sources.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ticket]:
        tickets: TicketQuerySet = super().get_queryset(request)
        return tickets.in_full()

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        number = search_term.strip().removeprefix("#")
        if search_term.strip().startswith("#") and number.isdecimal() and len(number) < 19:
            return queryset.filter(pk=int(number)), False
        return super().get_search_results(request, queryset, search_term)  # type: ignore[no-any-return]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Ticket, form: TicketForm, change: bool) -> None:
        edit_ticket(
            ticket=obj,
            actor=Actor.of_user(request.user),
            **{name: form.cleaned_data[name] for name in form.changed_data},
        )

    @admin.display(description=_("ticket"), ordering="id")
    def headline(self, ticket: Ticket) -> str:
        return f"#{ticket.pk} {Truncator(ticket.description).chars(50)}"

    @admin.display(description=_("location"), ordering="location")
    def place(self, ticket: Ticket) -> str:
        if ticket.location_assumed:
            return _("%(place)s (assumed)") % {"place": ticket.location}
        return ticket.location

    @display(description=_("status"), ordering="status", label=TONES)
    def state(self, ticket: Ticket) -> tuple[str, str]:
        return ticket.status, ticket.get_status_display()

    @admin.display(description=_("notes"))
    def notes(self, ticket: Ticket) -> str:
        photos = len(ticket.photos)
        notes = [
            ticket.get_flag_display(),
            _("Unread") if ticket.reader == Ticket.Reader.UNREAD else "",
            _("Planned outage") if ticket.is_planned else _("In an incident") if ticket.incident else "",
            ngettext("%(count)d photo", "%(count)d photos", photos) % {"count": photos} if photos else "",
        ]
        text = " · ".join(str(note) for note in notes if note)
        if ticket.emergency:
            return format_html('<strong class="text-red-600">{}</strong> {}', _("Emergency"), text)
        return text

    @admin.display(description=_("kind"), ordering="category")
    def kind(self, ticket: Ticket) -> str:
        return f"{ticket.get_intent_display()} · {category_label(ticket.category)}"

    @admin.display(description=_("reported by"))
    def reported_by(self, ticket: Ticket) -> str:
        return Truncator(", ".join(str(reporter) for reporter in ticket.reporters.all())).chars(80)

    @admin.display(description=_("read by"))
    def read_by(self, ticket: Ticket) -> str:
        runs = ((reverse("admin:agents_run_change", args=[run.pk]), run) for run in ticket.runs())
        links = format_html_join("", ' · <a class="text-link" href="{}">{}</a>', runs)
        return format_html("{}{}", ticket.get_reader_display(), links)

    @admin.action(description=_("Take out of their incident"), permissions=["change"])
    def take_out_of_incident(self, request: HttpRequest, tickets: QuerySet[Ticket]) -> None:
        self.message_user(request, ungrouped(ungroup(tickets=tickets)))


def ungrouped(count: int) -> str:
    text = ngettext("%(count)d ticket now stands alone.", "%(count)d tickets now stand alone.", count)
    return text % {"count": count}
