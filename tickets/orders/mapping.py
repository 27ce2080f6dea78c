"""A webhook's body in another system's shape: JSON whose texts name fields, as in "{data.location}"."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tickets.orders.serializers import TicketSerializer

PLACEHOLDER = re.compile(r"\{([\w.]+)\}", re.ASCII)
FIELDS = {"type", "timestamp", "key", "title", "text", "data"}
DATA_FIELDS = {*TicketSerializer.Meta.fields, "text", "ticket"}
DEEPEST = 10


def fill(template: Any, values: dict[str, Any]) -> Any:
    """A text that is one placeholder keeps the value's type. What is filled in is not looked at again."""
    match template:
        case dict():
            return {name: fill(each, values) for name, each in template.items()}
        case list():
            return [fill(each, values) for each in template]
        case str() if whole := PLACEHOLDER.fullmatch(template):
            return look_up(values, whole[1])
        case str():
            return PLACEHOLDER.sub(lambda found: _as_text(look_up(values, found[1])), template)
    return template


def look_up(value: Any, path: str) -> Any:
    """In a list, a number picks one item and a name goes through all: data.photos.url."""
    for step in path.split("."):
        if isinstance(value, list) and step.isdecimal():
            value = value[int(step)] if int(step) < len(value) else None
        elif isinstance(value, list):
            value = [each.get(step) for each in value if isinstance(each, dict)]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(_as_text(each) for each in value if each is not None)
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def check(template: Any) -> None:
    if template and not isinstance(template, dict):
        raise ValidationError({"mapping": _("Enter a JSON object.")})
    for path in _paths(template, DEEPEST):
        first, second, *_rest = [*path.split("."), None]
        if first not in FIELDS or (second is not None and (first != "data" or second not in DATA_FIELDS)):
            raise ValidationError({"mapping": _("There is no field %(name)s.") % {"name": path}})


def _paths(template: Any, depth: int) -> Iterator[str]:
    if depth < 0:
        raise ValidationError({"mapping": _("It is nested too deeply.")})
    if isinstance(template, str):
        yield from PLACEHOLDER.findall(template)
    elif isinstance(template, dict | list):
        for each in template.values() if isinstance(template, dict) else template:
            yield from _paths(each, depth - 1)
