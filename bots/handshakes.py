"""What a WebSocket's opening request says."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def is_own_page(*, origin: str, host: str) -> bool:
    with suppress(ValueError):
        same_host = urlsplit(origin).netloc == host and validate_host(
            split_domain_port(host)[0], settings.ALLOWED_HOSTS
        )
        return bool(origin) and (same_host or origin == settings.PUBLIC_URL)
    return False
