"""What a platform needs to know. The admin's form and the site file are checked by the same rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

LONGEST_VALUE = 1000
NO_SPACES = _("Use only letters, digits and punctuation, without spaces.")

_SERVER_AND_PATH = r"([A-Za-z0-9._-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?(/[A-Za-z0-9._~/-]*)?"


@dataclass(frozen=True)
class Credential:
    name: str
    label: StrOrPromise
    help: StrOrPromise = ""
    secret: bool = True
    required: bool = True  # to connect; a bot may be saved without
    pattern: str = r"[!-~]+"
    expected: StrOrPromise = NO_SPACES

    def check(self, value: object) -> None:
        if not isinstance(value, str):
            raise ValidationError(_("Give it as text, in quotes."))
        if value and (len(value) > LONGEST_VALUE or not re.fullmatch(self.pattern, value)):
            raise ValidationError(self.expected)


def api_base(help: StrOrPromise = "", schemes: str = "http") -> Credential:
    return Credential(
        "api_base",
        _("Server address"),
        help or _("Leave empty for the platform's own."),
        secret=False,
        required=False,
        pattern=f"({schemes})s?://{_SERVER_AND_PATH}",
        expected=_("Give a whole address, such as https://example.com."),
    )


def check_credentials(fields: Sequence[Credential], values: object) -> None:
    """Raises a `ValidationError` that names each bad key, and never its value."""
    if not isinstance(values, dict):
        raise ValidationError(_("Give names with their values."))
    known = {field.name: field for field in fields}
    problems = []
    for name, value in values.items():
        try:
            if name not in known:
                takes = _("This platform takes only: %s.") % ", ".join(known)
                raise ValidationError(takes if known else _("This platform needs no credentials."))
            known[name].check(value)
        except ValidationError as error:
            problems.append(f"{name}: {error.messages[0]}")
    if problems:
        raise ValidationError(problems)
