"""What every change of a ticket has in common: the lock, the history, and what follows from it."""

from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from bots.conversations import lock_conversations
from bots.models.conversations import NAME_LENGTH
from common.errors import Refused
from common.text import storable
from tickets.actions.actors import Actor
from tickets.actions.deadlines import plan_timers, stamp_times
from tickets.models import Ticket, TicketEvent
from tickets.orders.assignees import keep_assignee_informed
from tickets.orders.parcels import keep_crew_informed

TRACKED = (
    "status",
    "description",
    "location",
    "intent",
    "category",
    "emergency",
    "priority",
    "assignee_name",
    "rating",
)
COLUMNS = [field.attname for field in Ticket._meta.concrete_fields if not field.primary_key]


class Stale(Refused):
    """The ticket has changed since the version that the caller saw."""

    def __init__(self, ticket: Ticket, version: int) -> None:
        self.events = list(ticket.events.filter(version__gt=version).select_related("member"))
        super().__init__(_("#%(number)s has changed since you opened it.") % {"number": ticket.pk})


def lock(*tickets: Ticket, version: int | None = None) -> None:
    """Take their conversations' locks and read them again. `version` is what the caller saw of the first."""
    conversations = {ticket.conversation_id: ticket.conversation for ticket in tickets}
    lock_conversations(conversations.values())
    for ticket in tickets:
        ticket.refresh_from_db()
        ticket.conversation = conversations[ticket.conversation_id]
    if version is not None and version != tickets[0].version:
        raise Stale(tickets[0], version)


def last_entry() -> int:
    """A page of many tickets notes this before it reads them, and later asks which of them `has_news`."""
    return TicketEvent.objects.values_list("pk", flat=True).last() or 0


def has_news(ticket: Ticket, as_of: int | None) -> bool:
    since = ticket.events.filter(pk__gt=as_of or 0).exclude(kind=TicketEvent.Kind.DISPATCHED)
    return as_of is not None and since.exists()


class Change:
    """Made under the lock, before the ticket's fields are set; `record` then saves them."""

    def __init__(self, ticket: Ticket) -> None:
        self.ticket = ticket
        self.before = self._values() if ticket.pk else {}
        self._stored = {name: getattr(ticket, name) for name in COLUMNS}

    @property
    def changes(self) -> dict[str, list[Any]]:
        now = self._values()
        return {name: [old, now[name]] for name, old in self.before.items() if old != now[name]}

    def record(self, kind: TicketEvent.Kind, actor: Actor, *, note: str = "", **details: Any) -> TicketEvent:
        """`details` are kept with the entry. Of them, `photos` and `contacts` count what came or went."""
        self._set_priority()
        event = self._history_entry(kind, actor, note, details)
        stamp_times(self.ticket, event)
        plan_timers(self.ticket, event)
        self.save()
        event.save()
        keep_crew_informed(ticket=self.ticket, event=event)
        keep_assignee_informed(ticket=self.ticket, event=event)
        return event

    def save(self) -> None:
        """Only what has changed, since grouping sets a ticket's incident without holding its lock."""
        changed = [name for name, old in self._stored.items() if getattr(self.ticket, name) != old]
        self.ticket.save(update_fields=[*changed, "updated_at"])

    def _history_entry(
        self, kind: TicketEvent.Kind, actor: Actor, note: str, details: dict[str, Any]
    ) -> TicketEvent:
        ticket, changes = self.ticket, self.changes
        if self.before and kind != TicketEvent.Kind.DISPATCHED:
            ticket.version += 1
        return TicketEvent(
            ticket=ticket,
            kind=kind,
            via=actor.via,
            name=actor.name[:NAME_LENGTH],
            user_id=actor.user_id,
            member=actor.member,
            message=actor.message,
            note=storable(note),
            changes=changes,
            details=details,
            version=ticket.version,
        )

    def _values(self) -> dict[str, Any]:
        values = {name: getattr(self.ticket, name) for name in TRACKED}
        return {
            name: each.value if isinstance(each, models.Choices) else each for name, each in values.items()
        }

    def _set_priority(self) -> None:
        """It follows the emergency, unless the same change sets it."""
        ticket = self.ticket
        if ticket.emergency != self.before.get("emergency", False) and "priority" not in self.changes:
            ticket.priority = Ticket.Priority.URGENT if ticket.emergency else Ticket.Priority.NORMAL
