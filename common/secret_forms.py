"""Admin forms whose secrets can be set, replaced and removed, and are never shown again.

class TargetForm(SecretsForm):
    secret = SecretField(label=_("Signing secret"))
    headers = SecretJSONField(label=_("Headers"))
"""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from unfold.widgets import CHECKBOX_CLASSES, INPUT_CLASSES

REMOVE = object()


class SecretInput(forms.PasswordInput):
    is_stored = False

    def __init__(self) -> None:
        super().__init__({"class": " ".join(INPUT_CLASSES), "autocomplete": "new-password"})

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        if not self.is_stored:
            return super().render(name, None, attrs, renderer)
        hint = {"placeholder": _("Saved. Leave empty to keep it.")}
        return format_html(
            '{}<label class="flex gap-2 items-center mt-2">'
            '<input type="checkbox" name="{}-remove" class="{}"> {}</label>',
            super().render(name, None, (attrs or {}) | hint, renderer),
            name,
            " ".join(CHECKBOX_CLASSES),
            _("Remove it"),
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name) or (REMOVE if f"{name}-remove" in data else "")

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False


class SecretField(forms.Field):
    widget = SecretInput
    stored: Any = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})

    def to_python(self, value: Any) -> Any:
        if value is REMOVE:
            return self.parse("")
        return self.parse(value.strip()) if value.strip() or not self.stored else self.stored

    def parse(self, text: str) -> Any:
        return text

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)


class SecretJSONField(SecretField):
    """A JSON object, replaced as a whole."""

    def parse(self, text: str) -> Any:
        try:
            value = json.loads(text or "{}")
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise ValidationError(_('Enter a JSON object, such as {"name": "value"}.'))
        return value


class SecretsForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, SecretField):
                field.stored = self.initial.pop(name, None)
                field.widget.is_stored = bool(field.stored)


class HidesSecrets:
    """For a ModelAdmin with a SecretsForm: Django prints the fields' values for whoever may only view."""

    form: Any

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)  # type: ignore[misc]
        if obj is None or self.has_change_permission(request, obj):  # type: ignore[attr-defined]
            return fieldsets
        secret = {name for name, field in self.form.declared_fields.items() if isinstance(field, SecretField)}

        def without_secrets(lines: Any) -> list[Any]:
            kept = [line if isinstance(line, str) else tuple(without_secrets(line)) for line in lines]
            return [line for line in kept if line and line not in secret]

        return [
            (title, {**options, "fields": without_secrets(options["fields"])}) for title, options in fieldsets
        ]
