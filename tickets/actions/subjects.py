"""The subjects of replies about a ticket, by which a quote of one leads back to it."""

import re

from bots.models import Reply

_TICKET = re.compile(r"(?:ticket|intake:(?:confirmation|amendment):\d+):(\d+)")


def about(ticket_id: int, what: str) -> str:
    return f"ticket:{ticket_id}:{what}"


def ticket_in(reply: Reply) -> int | None:
    found = _TICKET.match(reply.subject)
    return int(found[1]) if found else None
