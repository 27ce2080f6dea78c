"""Links that open one file without a login, for a while."""

import time

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from bots.models import Attachment

LINK_SECONDS = 600


def signed_url(attachment: Attachment, *, seconds: float = LINK_SECONDS) -> str:
    """Add `&size=thumbnail` for a small copy."""
    expires = str(int(time.time() + seconds))
    path = reverse("attachment", args=[attachment.pk])
    return f"{settings.PUBLIC_URL}{path}?expires={expires}&signature={_signature(attachment.pk, expires)}"


def is_valid(*, attachment_id: int, expires: str, signature: str) -> bool:
    return constant_time_compare(signature, _signature(attachment_id, expires)) and time.time() < int(expires)


def _signature(attachment_id: int, expires: str) -> str:
    return salted_hmac(__name__, f"{attachment_id}:{expires}", algorithm="sha256").hexdigest()
