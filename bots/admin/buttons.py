"""Buttons that change one row by POST, in a list's column or a page's read-only field.

class ThingAdmin(ButtonAdmin):
    @button(_("Polish"), permission="shop.change_thing")
    def polish(self, thing): ...  # returns what to tell the user

    def shine(self, thing):
        return self.show_button("polish", thing)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html, format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin

from bots.admin.paging import LargeTableAdmin
from common.errors import Refused

F = TypeVar("F", bound=Callable[..., str])


@dataclass(frozen=True)
class Button:
    label: StrOrPromise
    permission: str
    confirm: StrOrPromise


def button(label: StrOrPromise, *, permission: str, confirm: StrOrPromise = "") -> Callable[[F], F]:
    def mark(method: F) -> F:
        vars(method)["button"] = Button(label, permission, confirm)
        return method

    return mark


def badge(text: StrOrPromise, colour: str | None) -> SafeString:
    """Unlike unfold's `display(label=...)`, it also works as a read-only field."""
    return render_to_string("unfold/helpers/label.html", {"text": text, "type": colour})


def link_to(url: str, text: object) -> SafeString:
    return format_html('<a class="gd-link" href="{}">{}</a>', url, text)


def copyable(text: str, *more: SafeString) -> SafeString:
    copy = format_html(
        '<button type="button" class="gd-button" data-copied="{}">{}</button>', _("Copied"), _("Copy")
    )
    buttons = format_html_join("", "{}", ([each] for each in (copy, *more)))
    return format_html('<div class="gd-row"><code>{}</code>{}</div>', text, buttons)


class ButtonAdmin(ModelAdmin):
    # The columns and fields that hold buttons, each with the permission without which it is left out.
    guarded: dict[str, str] = {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.press)
        return [path("<int:pk>/press/<slug:name>/", view, name=self._route("press")), *super().get_urls()]

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return self._permitted(request, super().get_list_display(request))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return self._permitted(request, super().get_fields(request, obj))

    def show_button(self, name: str, row: Any) -> SafeString:
        described: Button = getattr(self, name).button
        return format_html(
            '<button type="button" class="gd-button" data-post="{}" data-confirm="{}">{}</button>',
            reverse(f"admin:{self._route('press')}", args=[row.pk, name]),
            described.confirm,
            described.label,
        )

    @method_decorator(require_POST)
    def press(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        method: Any = getattr(type(self), name, None)
        row = self.get_object(request, str(pk))
        if row is None or not hasattr(method, "button"):
            raise Http404
        if not (request.user.has_perm(method.button.permission) and self.has_view_permission(request, row)):
            raise PermissionDenied
        try:
            messages.success(request, format_html("{}", method(self, row)))
            self.log_change(request, row, str(method.button.label))
        except Refused as reason:
            messages.warning(request, format_html("{}", reason))
        back = request.headers.get("Referer", "")
        if not url_has_allowed_host_and_scheme(back, request.get_host()):
            back = reverse(f"admin:{self._route('changelist')}")
        return HttpResponseRedirect(back)

    def _permitted(self, request: HttpRequest, names: list[str]) -> list[str]:
        return [
            name for name in names if name not in self.guarded or request.user.has_perm(self.guarded[name])
        ]

    def _route(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"


class RecordAdmin(LargeTableAdmin, ButtonAdmin):
    """For rows that the pipeline writes: staff read them and press their buttons."""

    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            name: each for name, each in super().get_actions(request).items() if name != "delete_selected"
        }
