from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.admin import BaseAdmin


class SingleRowAdmin(BaseAdmin):
    """For settings of the whole site: the list leads straight to the one row."""

    actions = None
    can_add = can_delete = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        row = self.model.objects.first() or self.model.objects.get_or_create(pk=1)[0]
        return redirect(f"admin:{self.url_name('change')}", row.pk)
