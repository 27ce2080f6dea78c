from django.utils.translation import gettext as _

from tickets.models import Ticket
from tickets.models.history import Difference


class Refused(Exception):
    """Nothing was changed. Its text says why, in the active language."""


class Stale(Refused):
    """The ticket has changed since the version that the caller saw."""

    def __init__(self, ticket: Ticket, version: int) -> None:
        since = ticket.events.filter(version__gt=version).select_related("member")
        self.events = [event for event in since if event.changes]
        changes: dict[str, tuple[object, object]] = {}
        for event in self.events:
            for name, (old, new) in event.changes.items():
                changes[name] = changes[name][0] if name in changes else old, new
        self.differences = [
            Difference.of(name, *pair) for name, pair in changes.items() if pair[0] != pair[1]
        ]
        super().__init__(_("#%(number)s has changed since you opened it.") % {"number": ticket.pk})
