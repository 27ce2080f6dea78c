"""Which tickets belong together: those of a planned outage, and those of one kind in one building."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from bots.conversations import lock_bot
from tickets.actions.history import lock
from tickets.intake.place import Place, Role
from tickets.intake.reading import Fault, Intent
from tickets.intake.rules.faults import is_same_shared_fault
from tickets.intake.rules.incidents import ONE_TIME, outage_of
from tickets.models import Incident, PlannedOutage, Ticket
from tickets.site.settings import Site

MOST_PEERS = 50


def group_with_its_kind(*, ticket: Ticket) -> None:
    """Called when a ticket's reporters, fault or place change. It may also leave its incident."""
    if ticket.stands_alone:
        return
    site = Site.of(ticket.conversation)
    incident: Incident | None = None
    if ticket.status != Ticket.Status.CANCELLED:
        incident = planned_outage_for(site, ticket.fault, ticket.opened_at) or _incident_of_peers(ticket)
    is_followed = incident is None and ticket.is_pending and _is_followed(ticket)
    if not is_followed and (incident.pk if incident else None) != ticket.incident_id:
        left = ticket.incident_id
        ticket.incident = incident
        ticket.save(update_fields=["incident", "updated_at"])
        _dissolve_if_lonely(left)


def _is_followed(ticket: Ticket) -> bool:
    """A neighbour's "mine too" keeps it in their incident."""
    if ticket.incident_id is None:
        return False
    others = Ticket.objects.pending().filter(incident=ticket.incident_id, details__same_as=ticket.key)
    return any(_is_alike_still(each, ticket) for each in others[:MOST_PEERS])


def _is_alike_still(follower: Ticket, original: Ticket) -> bool:
    """Either may since have been corrected to another fault or building."""
    ours, theirs = follower.fault, original.fault
    shared_things = {*ours.things} & {*theirs.things, *theirs.related}
    is_same_thing = bool(shared_things) or not (ours.things or theirs.things)
    is_same_building = len({follower.building, original.building} - {""}) < 2
    is_moved = Ticket.LocationSource.STAFF in (follower.location_source, original.location_source)
    return is_same_thing and ours.intent is theirs.intent and (is_same_building or not is_moved)


def planned_outage_for(
    site: Site, fault: Fault, at: datetime, *, anywhere: bool = False
) -> PlannedOutage | None:
    """The outage that explains a fault. With `anywhere`, one that may, as its building is not known yet."""
    if fault.emergency or fault.intent is not Intent.REPAIR or not fault.things:
        return None
    place = site.in_a_building(fault.place)
    outages = PlannedOutage.objects.filter(bot=site.bot, starts_at__lte=at, ends_at__gt=at)
    for outage in outages.order_by("id"):
        is_there = covers(site, outage, place) if place else anywhere or not site.buildings(outage.location)
        if is_there and not set(things_out(site, outage.title)).isdisjoint(fault.things):
            return outage
    return None


def covers(site: Site, outage: Incident, place: Place) -> bool:
    buildings = site.buildings(outage.location)
    return not buildings or any(site.is_within(place, each) for each in buildings)


def regroup_for(*, outage: PlannedOutage) -> None:
    """It may be saved after the first reports of it, or changed."""
    during = Q(opened_at__range=(outage.starts_at, outage.ends_at), conversation__bot=outage.bot_id)
    tickets = Ticket.objects.pending().filter(during | Q(incident=outage))
    for ticket in tickets.select_related("conversation__bot"):
        with transaction.atomic():
            lock(ticket)
            group_with_its_kind(ticket=ticket)


def things_out(site: Site, title: str) -> tuple[str, ...]:
    return site.builtin.fault(title, intent=Intent.REPAIR).things


def _incident_of_peers(ticket: Ticket) -> Incident | None:
    peers = _peers(ticket)
    if all(peer.incident for peer in peers):  # so none of them is written, and no lock is needed
        return peers[0].incident if peers else None
    bot_id = ticket.conversation.bot_id
    lock_bot(bot_id)  # the peers may be in other conversations, whose locks we do not hold
    if not (peers := _peers(ticket)):
        return None
    theirs = next((peer.incident for peer in peers if peer.incident), None)
    incident = theirs or _open_incident(bot_id, peers[-1])
    loose = Ticket.objects.filter(pk__in=[peer.pk for peer in peers if not peer.incident], incident=None)
    locked = list(loose.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True))
    Ticket.objects.filter(pk__in=locked).update(incident=incident, updated_at=timezone.now())
    return incident


def _peers(ticket: Ticket) -> list[Ticket]:
    """The ticket that it took its fault from, or else other people's for the same outage, newest first."""
    fault = ticket.fault
    pending = Ticket.objects.pending().filter(stands_alone=False).exclude(incident__planned=True)
    pending = pending.select_related("incident")
    original = pending.filter(key=fault.same_as).first() if fault.same_as else None
    if original and _is_alike_still(ticket, original):
        return [original]
    may_be_shared = outage_of(fault) or (ticket.building and (ticket.emergency or not ticket.at_home))
    if ticket.intent != Intent.REPAIR or not may_be_shared:
        return []
    nearby = pending.filter(
        opened_at__range=(ticket.opened_at - ONE_TIME, ticket.opened_at + ONE_TIME),
        conversation__bot=ticket.conversation.bot_id,
        intent=Intent.REPAIR,
        emergency=ticket.emergency,
    )
    # Flats with no building go by their group. The time is what lets an index pass over its history.
    here = Q(conversation=ticket.conversation_id, last_report_at__gte=ticket.opened_at - ONE_TIME)
    nearby = nearby.filter(Q(building=ticket.building) | (here & Q(building="")) if ticket.building else here)
    others = nearby.exclude(reporters__member__in=ticket.reporters.values("member"))
    return [peer for peer in others.order_by("-opened_at")[:MOST_PEERS] if _is_alike(fault, peer.fault)]


def _is_alike(one: Fault, other: Fault) -> bool:
    """A shared fault is two tickets only if it was reported in two groups."""
    if one.emergency:
        return one.things[:1] == other.things[:1]
    outage = outage_of(one)
    return outage == outage_of(other) if outage else is_same_shared_fault(one, other)


def _open_incident(bot_id: int, first: Ticket) -> Incident:
    place = first.fault.place
    building = place.only(Role.AREA, Role.BUILDING) if place else None
    return Incident.objects.create(
        bot_id=bot_id,
        title=first.heading,
        location=building.text[:255] if building else "",
        starts_at=first.opened_at,
    )


@transaction.atomic
def ungroup(*, tickets: QuerySet[Ticket]) -> int:
    """Take tickets out of their incidents for good. Returns how many."""
    grouped = dict(tickets.filter(incident__isnull=False).values_list("pk", "incident"))
    Ticket.objects.filter(pk__in=grouped).update(incident=None, stands_alone=True, updated_at=timezone.now())
    for incident_id in set(grouped.values()):
        _dissolve_if_lonely(incident_id)
    return len(grouped)


def _dissolve_if_lonely(incident_id: int | None) -> None:
    if incident_id and Ticket.objects.filter(incident=incident_id).count() < 2:
        Ticket.objects.filter(incident=incident_id, incident__planned=False).update(updated_at=timezone.now())
        Incident.objects.filter(pk=incident_id, planned=False).delete()
