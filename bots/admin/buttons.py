"""Buttons that change one row by POST, in a list's column or a page's read-only field.

class ThingAdmin(ButtonAdmin):
    @button(_("Polish"))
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
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html, format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from bots.admin.paging import LargeTableAdmin
from common.admin import BaseAdmin, list_url
from common.errors import Refused

F = TypeVar("F", bound=Callable[..., str])


@dataclass(frozen=True)
class Button:
    label: StrOrPromise
    confirm: StrOrPromise


def button(label: StrOrPromise, *, confirm: StrOrPromise = "") -> Callable[[F], F]:
    def mark(method: F) -> F:
        vars(method)["button"] = Button(label, confirm)
        return method

    return mark


def badge(text: StrOrPromise, colour: str | None) -> SafeString:
    """Unlike unfold's `display(label=...)`, it also works as a read-only field."""
    return render_to_string("unfold/helpers/label.html", {"text": text, "type": colour})


def copyable(text: str, *more: SafeString) -> SafeString:
    copy = format_html(
        '<button type="button" class="gd-button" data-copied="{}">{}</button>', _("Copied"), _("Copy")
    )
    buttons = format_html_join("", "{}", ([each] for each in (copy, *more)))
    return format_html('<div class="gd-row"><code>{}</code>{}</div>', text, buttons)


class ButtonAdmin(BaseAdmin):
    routes = {"<int:pk>/press/<slug:name>/": "press"}
    button_permission = ""  # if empty, the permission to change this model
    button_fields: list[str] = []  # the columns and fields that are left out for whoever may not press

    def has_press_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(
            self.button_permission or f"{self.opts.app_label}.change_{self.opts.model_name}"
        )

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return self._permitted(request, super().get_list_display(request))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return self._permitted(request, super().get_fields(request, obj))

    def show_button(self, name: str, row: Any) -> SafeString:
        described: Button = getattr(self, name).button
        return format_html(
            '<button type="button" class="gd-button" data-post="{}" data-confirm="{}">{}</button>',
            reverse(f"admin:{self.url_name('press')}", args=[row.pk, name]),
            described.confirm,
            described.label,
        )

    @method_decorator(require_POST)
    def press(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        method: Any = getattr(type(self), name, None)
        row = self.get_object_or_404(request, pk)
        if not hasattr(method, "button"):
            raise Http404
        if not (self.has_press_permission(request) and self.has_view_permission(request, row)):
            raise PermissionDenied
        try:
            messages.success(request, method(self, row))
            self.log_change(request, row, str(method.button.label))
        except Refused as reason:
            messages.warning(request, str(reason))
        back = request.headers.get("Referer", "")
        if not url_has_allowed_host_and_scheme(back, request.get_host()):
            back = list_url(self.model)
        return HttpResponseRedirect(back)

    def _permitted(self, request: HttpRequest, names: list[str]) -> list[str]:
        hidden = [] if self.has_press_permission(request) else self.button_fields
        return [name for name in names if name not in hidden]


class RecordAdmin(LargeTableAdmin, ButtonAdmin):
    """For rows that the pipeline writes: staff read them and press their buttons."""

    can_add = can_change = False
    list_per_page = 50

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            name: each for name, each in super().get_actions(request).items() if name != "delete_selected"
        }
