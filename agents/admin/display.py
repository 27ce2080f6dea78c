from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError


def money(amount: Decimal | int) -> str:
    return f"{amount:,.6f}".rstrip("0").rstrip(".")


class JsonField(forms.JSONField):
    """For a column that is never null: a box left empty gives the model's default."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.widget.attrs["rows"] = 3

    def to_python(self, value: Any) -> Any:
        try:
            parsed = super().to_python(value)
        except RecursionError:
            raise ValidationError(self.error_messages["invalid"], code="invalid") from None
        return self.initial() if parsed is None else parsed
