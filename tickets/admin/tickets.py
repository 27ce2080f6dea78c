from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from bots.admin.paging import LargeTableAdmin
from bots.roles.limits import visible_to
from common.admin import admin_page
from common.errors import Refused
from tickets.actions import transitions
from tickets.actions.claims import take
from tickets.actions.history import Stale, last_entry
from tickets.actions.incident_members import ungroup
from tickets.actions.merges import merge
from tickets.admin.labels import views as labels
from tickets.admin.periods import PeriodForm
from tickets.admin.report.counting import CountedFilter, FitterFilter
from tickets.admin.review import new_ticket, page
from tickets.admin.review.bulk import apply_to_each, back
from tickets.admin.review.export import FORMATS, export
from tickets.admin.review.filters import (
    AssigneeFilter,
    BotFilter,
    CategoryFilter,
    CorrectedFilter,
    PeriodFilter,
    ShowFilter,
)
from tickets.admin.review.forms import TicketForm
from tickets.admin.review.search import search
from tickets.admin.review.views import live_parts
from tickets.models import Flag, Ticket
from tickets.models.categories import category_label

Tickets = QuerySet[Ticket]

LABELS = "jsonl"


@admin.register(Ticket)
class TicketAdmin(LargeTableAdmin):
    list_display = ["headline", "where", "state", "kind", "reported_by", "opened_at"]
    list_filter = [
        *(ShowFilter, AssigneeFilter, "status", PeriodFilter, BotFilter),
        *("priority", "intent", CategoryFilter, CorrectedFilter, CountedFilter, FitterFilter),
    ]
    can_delete = False
    list_per_page = 30
    search_fields = ["description"]  # it only switches the box on
    search_help_text = _("Words, a place, a name or #number")
    ordering = ["-id"]
    change_list_template = "tickets/review/list.html"
    actions = [
        *("approve_selected", "take_selected", "resolve_selected", "reject_selected", "merge_selected"),
        *("dismiss_selected", "take_out_of_incident", "export_selected", "export_labels"),
    ]

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("live/", guard(live_parts), name="tickets_ticket_live"),
            *(
                path(f"export.{kind}", guard(self.export_view), {"kind": kind}, name=f"tickets_ticket_{kind}")
                for kind in (*FORMATS, LABELS)
            ),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> Tickets:
        return Ticket.objects.in_full().order_by(*self.ordering)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return search(queryset, search_term), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"as_of": last_entry(), "period_form": PeriodForm(request.GET)}
        response: HttpResponse = super().changelist_view(request, context)
        return response

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return new_ticket.page(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        ticket, may_change = self.get_object_or_404(request, object_id), self.has_change_permission(request)
        form, refusal = TicketForm(ticket, request.POST if request.method == "POST" else None), None
        if form.is_bound and not may_change:
            raise PermissionDenied
        if form.is_valid():
            try:
                return page.submit(request, ticket, form)
            except Refused as reason:
                ticket, refusal = self.get_object_or_404(request, object_id), reason
                form = form.over(ticket) if isinstance(reason, Stale) else form
        context = page.facts(ticket, request.user)
        context |= {"title": str(ticket), "ticket": ticket, "form": form, "refusal": refusal}
        context |= {"may_change": may_change, "category": category_label(ticket.category)}
        return admin_page(request, "tickets/review/ticket.html", context)

    def export_view(self, request: HttpRequest, kind: str) -> HttpResponse:
        """The list as it is filtered, searched and sorted."""
        if PeriodForm(request.GET).errors:
            return redirect(reverse("admin:tickets_ticket_changelist", query=request.GET))
        try:
            return self._export(request, self.get_changelist_instance(request).queryset, kind)
        except IncorrectLookupParameters:
            return redirect("admin:tickets_ticket_changelist")

    @admin.display(description=_("ticket"), ordering="id")
    def headline(self, ticket: Ticket) -> str:
        return f"#{ticket.pk} {ticket.heading}"

    @admin.display(description=_("location"), ordering="location")
    def where(self, ticket: Ticket) -> str:
        if ticket.location_assumed:
            return _("%(place)s (assumed)") % {"place": ticket.location}
        return ticket.location

    @admin.display(description=_("status"), ordering="status")
    def state(self, ticket: Ticket) -> str:
        return render_to_string("tickets/review/tags.html", {"ticket": ticket, "with_status": True})

    @admin.display(description=_("kind"), ordering="category")
    def kind(self, ticket: Ticket) -> str:
        return f"{ticket.get_intent_display()} · {category_label(ticket.category)}"

    @admin.display(description=_("reported by"))
    def reported_by(self, ticket: Ticket) -> str:
        return Truncator(", ".join(str(reporter) for reporter in ticket.reporters.all())).chars(40)

    @admin.action(description=_("Approve"), permissions=["change"])
    def approve_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        return apply_to_each(request, tickets, transitions.approve)

    @admin.action(description=_("Take"), permissions=["change"])
    def take_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        return apply_to_each(request, tickets, take)

    @admin.action(description=_("Resolve"), permissions=["change"])
    def resolve_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        return apply_to_each(request, tickets, transitions.resolve)

    @admin.action(description=_("Reject"), permissions=["change"])
    def reject_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        return apply_to_each(request, tickets, transitions.reject)

    @admin.action(description=_("No report"), permissions=["change"])
    def dismiss_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        return apply_to_each(request, tickets, transitions.dismiss)

    @admin.action(description=_("Merge"), permissions=["change"])
    def merge_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse | None:
        """Into an emergency, or else one that the crew already has, or else the oldest."""
        into = tickets.order_by("-emergency", F("approved_at").asc(nulls_last=True), "id").first()
        if into is None or not (others := tickets.exclude(pk=into.pk)).exists():
            messages.warning(request, gettext("Choose two or more tickets to merge."))
            return back(request)
        return apply_to_each(request, others, merge, into=into)

    @admin.action(description=_("Take out of their incident"), permissions=["change"])
    def take_out_of_incident(self, request: HttpRequest, tickets: Tickets) -> None:
        self.message_user(request, ungrouped(ungroup(tickets=tickets)))

    @admin.action(description=_("Export to Excel"), permissions=["view"])
    def export_selected(self, request: HttpRequest, tickets: Tickets) -> HttpResponse:
        return self._export(request, tickets, "xlsx")

    @admin.action(description=_("Export as labelled conversations"), permissions=["view"])
    def export_labels(self, request: HttpRequest, tickets: Tickets) -> HttpResponse:
        return self._export(request, tickets, LABELS)

    def _export(self, request: HttpRequest, tickets: Tickets, kind: str) -> HttpResponse:
        try:
            if kind != LABELS:
                return export(tickets, kind)
            # A dismissed flag is on no ticket, so only the whole list stands for it.
            is_whole = request.method == "GET" and not request.GET
            flags = visible_to(request.user, Flag.objects.all()) if is_whole else Flag.objects.none()
            return labels.download(tickets, flags)
        except Refused as reason:
            messages.warning(request, str(reason))
            return redirect(reverse("admin:tickets_ticket_changelist", query=request.GET))


def ungrouped(count: int) -> str:
    text = ngettext("%(count)d ticket now stands alone.", "%(count)d tickets now stand alone.", count)
    return text % {"count": count}
