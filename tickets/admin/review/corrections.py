"""Where a ticket's fields came from, and which of them staff had to put right."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tickets.models import Ticket, TicketEvent

READ_FIELDS = ("description", "location", "intent", "category", "emergency")


def corrections(*fields: str) -> QuerySet[TicketEvent]:
    return TicketEvent.objects.filter(
        kind=TicketEvent.Kind.EDITED, changes__has_any_keys=list(fields or READ_FIELDS)
    )


def origins(ticket: Ticket, events: list[TicketEvent]) -> dict[str, str]:
    """By field. The last change counts."""
    found = dict.fromkeys(READ_FIELDS, ticket.get_reader_display())
    found["location"] = ticket.get_location_source_display()
    for event in events:
        for name in event.changes:
            if event.kind == TicketEvent.Kind.EDITED:
                found[name] = _("Changed by %(name)s") % {"name": event.who}
            elif name == "location":
                found[name] = ticket.get_location_source_display()
            elif event.kind == TicketEvent.Kind.AMENDED:
                found[name] = event.get_kind_display()
    return found
