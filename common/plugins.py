from functools import cache
from typing import Any

from django.utils.module_loading import import_string


@cache
def load(path: str) -> Any:
    """The class that a dotted path in the settings names."""
    return import_string(path)
