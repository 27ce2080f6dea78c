from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from config.models import Retention


@admin.register(Retention)
class RetentionAdmin(ModelAdmin):
    fieldsets = [
        (
            None,
            {
                "fields": ["message_days", "photo_days", "trace_days"],
                "description": _(
                    "Leave a field empty to keep them for ever. What is older is deleted within minutes, for "
                    "good. Tickets always stay, and an open ticket keeps its messages and photos."
                ),
            },
        )
    ]
    actions = None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        row = Retention.objects.first() or Retention.objects.get_or_create(pk=1)[0]
        return redirect("admin:config_retention_change", row.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
