"""Rules for settings. No message repeats the value, which may be a secret."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

validate_document_name = RegexValidator(
    r"\A\w[\w.-]*\.md\Z", _("Use letters, digits, dots and dashes, and end with .md, as in fees.md.")
)
validate_header_value = RegexValidator(
    r"\A[!-~]([ -~]*[!-~])?\Z", _("Use plain ASCII on one line, with no space at either end.")
)


def validate_http_url(value: str) -> None:
    """Unlike Django's URLValidator, this takes one-word hosts such as http://ollama:11434."""
    try:
        parts = urlsplit(value)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[\x00-\x20]", value):
        raise ValidationError(_("Enter an address that starts with http:// or https://."))
    if "@" in parts.netloc:
        raise ValidationError(_("Leave the user name and password out of the address."))


def validate_strings(value: object) -> None:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValidationError(_('Enter a list of texts, such as ["one", "two"].'))


def validate_headers(value: object) -> None:
    if not isinstance(value, dict) or not all(
        re.fullmatch(r"[A-Za-z0-9_-]+", name) and isinstance(text, str) for name, text in value.items()
    ):
        raise ValidationError(_('Enter names and texts, such as {"Authorization": "Bearer abc"}.'))
    for text in value.values():
        validate_header_value(text)


def validate_extra_body(value: object) -> None:
    if not isinstance(value, dict):
        raise ValidationError(_('Enter a JSON object, such as {"temperature": 0.2}.'))
    if taken := sorted(value.keys() & {"messages", "model", "stream", "tools"}):
        raise ValidationError(_("groupdesk sets %(keys)s itself."), params={"keys": ", ".join(taken)})
