from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from bots.models import Bot
from bots.roles.limits import visible_to
from common.admin import admin_page, list_url
from common.tables import Unreadable
from tickets import tasks
from tickets.admin.places.forms import ConfirmForm, FileForm, ListForm, LocationForm, PatternForm
from tickets.imports.places.changes import add_places, remove_places, save_place
from tickets.intake.place import Doubt
from tickets.models import Location, Ticket
from tickets.models.places import LEAVES
from tickets.site.settings import Site

SHOWN_LINES = 200
SHOWN_DELETED = 20
MOST_CHOSEN = 500
LONGEST_SEARCH = 100


@admin.register(Location)
class LocationAdmin(ModelAdmin):
    form = LocationForm
    list_display = ["path", "kind", "aliases", "bot"]
    list_filter = ["kind", "bot"]
    list_select_related = ["bot"]
    list_per_page = 50
    ordering = ["bot_id", "position"]
    sortable_by = ()
    search_fields = ["path"]  # it only switches the box on
    search_help_text = _("A name or an alias, written in any way")
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    autocomplete_fields = ["parent"]
    actions = ["delete_selected"]
    list_before_template = "tickets/places/ways_in.html"

    class Media:
        css = {"all": ["tickets/places.css"]}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.list_view)
        return [
            path("import/", view, {"form_class": FileForm}, name="tickets_location_import"),
            path("pattern/", view, {"form_class": PatternForm}, name="tickets_location_pattern"),
            *super().get_urls(),
        ]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["bot", "kind", "parent", "name", "aliases", *(["links"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["bot", "kind", "links"] if obj else []

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if request.GET.get("field_name") == "parent":
            queryset = queryset.exclude(kind__in=LEAVES)
        bots = visible_to(request.user, Bot.objects.defer("credentials"))
        return _search(queryset, search_term, bots), False

    @admin.action(description=_("Delete, with all that lies in them"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, places: QuerySet[Location]) -> HttpResponse | None:
        """Django's page posts a field for each, so what goes with its building anyway is left off it."""
        widest = places.exclude(parent__in=places.order_by().values("pk"))
        if widest.count() <= MOST_CHOSEN:
            return delete_selected(self, request, widest)
        text = _("Choose at most %(count)d, or choose their buildings.")
        messages.warning(request, text % {"count": MOST_CHOSEN})
        return None

    def save_model(self, request: HttpRequest, obj: Location, form: Any, change: bool) -> None:
        save_place(place=obj)
        _link_later(obj.bot_id)

    def delete_model(self, request: HttpRequest, obj: Location) -> None:
        self.delete_queryset(request, Location.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Location]) -> None:
        for bot_id in remove_places(places=queryset):
            _link_later(bot_id)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would name every flat of a building."""
        chosen = objs if isinstance(objs, QuerySet) else Location.objects.filter(pk=objs[0].pk)
        count = Location.objects.within(chosen).count()
        return list(map(str, chosen[:SHOWN_DELETED])), {str(self.opts.verbose_name_plural): count}, set(), []

    @admin.display(description=_("see also"))
    def links(self, place: Location) -> str:
        lists = {_("Its tickets"): list_url(Ticket, place=place.pk)}
        if place.holds_others:
            lists[_("What lies in it")] = list_url(Location, parent=place.pk)
        return format_html_join(" · ", '<a class="gd-link" href="{1}">{0}</a>', lists.items())

    def list_view(self, request: HttpRequest, form_class: type[ListForm]) -> HttpResponse:
        """A file or a pattern: its form, then its preview, then the change."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        if "signed" in request.POST:
            return self._confirm(request)
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        form = form_class(request.user, *posted, initial=request.GET.dict())
        context = {"title": form.title, "opts": self.opts, "form": form, "media": self.media}
        if form.is_valid():
            lines = list(form.merge.outline())
            context |= {"merge": form.merge, "lines": lines[:SHOWN_LINES], "more": len(lines[SHOWN_LINES:])}
        return admin_page(request, "tickets/places/list.html", context)

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        form = ConfirmForm(request.user, request.POST)
        try:
            if not form.is_valid():
                raise Unreadable(*next(iter(form.errors.values())))
            bot, addresses, replaces = (form.cleaned_data[name] for name in ("bot", "signed", "replaces"))
            merge = add_places(bot=bot, addresses=addresses, replaces=replaces)
        except Unreadable as problem:
            messages.error(request, str(problem))
            return redirect(request.path)
        self.log_change(request, bot, merge.summary)
        messages.success(request, merge.summary)
        _link_later(bot.pk)
        return redirect("admin:tickets_location_changelist")


def _search(places: QuerySet[Location], text: str, bots: Iterable[Bot]) -> QuerySet[Location]:
    """Those whose names hold the words, and the one that a resident would mean by them."""
    if not (text := text.strip()[:LONGEST_SEARCH]):
        return places
    words = Q(*(Q(path__icontains=word) | Q(aliases__icontains=word) for word in text.split()))
    sites = [site for site in map(Site.of_bot, bots) if site.register]
    meant = [site.settings.resolved(place) for site in sites if (place := site.builtin.place(text))]
    listed = [place.listing.id for place in meant if place.listing and place.doubt is not Doubt.UNKNOWN]
    return places.filter(words | Q(pk__in=listed))


def _link_later(bot_id: int) -> None:
    transaction.on_commit(lambda: tasks.link_tickets.delay(bot_id), robust=True)
