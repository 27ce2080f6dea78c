"""Open tickets that may be about the same matter. Staff decide."""

from difflib import SequenceMatcher
from typing import Any

from django.db.models import Q

from bots.roles.limits import visible_to
from tickets.access import of_bots
from tickets.intake.place import Role
from tickets.models import Ticket

COMPARED = 200
SHOWN = 3
ALIKE = 0.6
COMPARED_CHARACTERS = 120
ADDRESS = (Role.AREA, Role.BUILDING, Role.UNIT, Role.FLOOR, Role.ROOM, Role.LANDMARK)


def likely_duplicates(ticket: Ticket, user: Any) -> list[Ticket]:
    if not ticket.is_pending:
        return []
    near = Q(category=ticket.category) | Q(location=ticket.location)
    if ticket.place_id and ticket.at_home:
        near |= Q(place=ticket.place_id)
    if ticket.building:
        near &= Q(building__in=[ticket.building, ""])
    pending = Ticket.objects.pending().values("pk")  # a subquery, so that it is read from the status index
    others = Ticket.objects.filter(near, of_bots([ticket.conversation.bot_id]), pk__in=pending)
    recent = visible_to(user, others).exclude(pk=ticket.pk).order_by("-id")[:COMPARED]
    scored = [(likeness(ticket, other), other) for other in recent]
    return [other for score, other in sorted(scored, key=lambda pair: -pair[0])[:SHOWN] if score]


def likeness(one: Ticket, other: Ticket) -> float:
    """Zero unless both the fault and the place could be the same."""
    ours, theirs = one.fault, other.fault
    parts = [
        (ours.place.value(role), theirs.place.value(role)) for role in ADDRESS if ours.place and theirs.place
    ]
    known = [pair for pair in parts if all(pair)]
    if any(mine != yours for mine, yours in known):
        return 0
    first, second = (each.description[:COMPARED_CHARACTERS].casefold() for each in (one, other))
    wording = SequenceMatcher(None, first, second).ratio()
    same_thing = set(ours.things) & {*theirs.things, *theirs.related} or set(theirs.things) & set(
        ours.related
    )
    same_spot = bool(known) and one.category == other.category and one.at_home == other.at_home
    return len(known) + bool(same_thing) + wording if same_thing or same_spot or wording >= ALIKE else 0
