from typing import Any

from django.contrib.admin import ShowFacets
from django.http import HttpRequest
from unfold.views import ChangeList

from common.admin import BaseAdmin


class KeysFirstList(ChangeList):
    """Finds a page's keys, and then reads only those rows.

    Asked for whole rows of one bot, SQLite reads all that the bot ever had before it sorts them.
    """

    queryset: Any

    def get_results(self, request: HttpRequest) -> None:
        rows = self.queryset
        self.queryset = keys = rows.values_list("pk", flat=True)
        if self.query:
            len(keys)  # a search reads the whole table, so the count and the page share one result
        super().get_results(request)
        self.queryset = rows
        is_paged = self.multi_page and not (self.show_all and self.can_show_all)
        shown = self.root_queryset.filter(pk__in=list(self.result_list if is_paged else keys))
        self.result_list: Any = self.apply_select_related(shown).order_by(*rows.query.order_by)


class LargeTableAdmin(BaseAdmin):
    """For a table that grows as long as the site lives."""

    show_full_result_count = False
    show_facets = ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return KeysFirstList
