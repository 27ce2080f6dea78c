"""What the admin's pages share."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from unfold.admin import ModelAdmin


def admin_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context)


def list_url(model: type[Model], **query: Any) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=query)


def link_to(url: str, text: object, css_class: str = "gd-link") -> SafeString:
    return format_html('<a class="{}" href="{}">{}</a>', css_class, url, text)


def is_id(text: str) -> bool:
    """A number that fits a primary key."""
    return text.isdecimal() and len(text) < 19


class BaseAdmin(ModelAdmin):
    can_add = can_change = can_delete = True  # False forbids it to everybody, even the site's owner
    routes: dict[str, str] = {}  # views of its own: a route, and the name of the method that serves it

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_change and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_delete and super().has_delete_permission(request, obj)

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(route, self.admin_site.admin_view(getattr(self, method)), name=self.url_name(method))
            for route, method in self.routes.items()
        ]
        return [*own, *super().get_urls()]

    def url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"

    def get_object_or_404(self, request: HttpRequest, pk: int | str) -> Any:
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        return row
