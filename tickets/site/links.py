"""A ticket's two pages that need no account. Whoever has the link may open one, so it cannot be guessed."""

from base64 import b32encode
from collections.abc import Callable

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from tickets.models import Ticket

SALT = "tickets.site.links"  # links that have been sent depend on it
SIGNATURE_LENGTH = 20  # 100 bits


def reporter_token(ticket: Ticket) -> str:
    return _token(ticket, "reporter")


def job_token(ticket: Ticket) -> str:
    return _token(ticket, f"job {ticket.job_links_ended}")


def reporter_link(ticket: Ticket) -> str:
    return settings.PUBLIC_URL + reverse("reporter-page", args=[reporter_token(ticket)])


def job_link(ticket: Ticket) -> str:
    return settings.PUBLIC_URL + reverse("job-page", args=[job_token(ticket)])


def ticket_behind(token: str, token_of: Callable[[Ticket], str]) -> Ticket | None:
    number = token[:-SIGNATURE_LENGTH]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    ticket = Ticket.objects.in_full().filter(pk=int(number)).first()
    return ticket if ticket and constant_time_compare(token, token_of(ticket)) else None


def _token(ticket: Ticket, purpose: str) -> str:
    """Of letters and digits only: chat programs end a link at other signs, or read them as markup."""
    digest = salted_hmac(SALT, f"{purpose} {ticket.pk} {ticket.key}", algorithm="sha256").digest()
    return f"{ticket.pk}{b32encode(digest)[:SIGNATURE_LENGTH].decode().lower()}"
