"""Which tickets belong together: those of a planned outage, and those of one kind in one building."""

import re
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from bots.models import Bot
from common.prepared import prepared, save, update
from tickets.intake.place import Role
from tickets.intake.reading import Fault, Intent
from tickets.models import Incident, PlannedOutage, Reporter, Ticket
from tickets.site.settings import Site

ONE_TIME = timedelta(hours=1)  # between one report of an incident and the next
MOST_PEERS = 50
LIST_SEPARATOR = re.compile(r"[,，、;；]")


def group_with_its_kind(*, ticket: Ticket) -> None:
    """Called when a ticket's reporters or its listed place change. It may also leave its incident."""
    if ticket.stands_alone:
        return
    site = Site.of(ticket.conversation)
    incident: Incident | None = None
    if ticket.status != Ticket.Status.CANCELLED:
        incident = planned_outage_for(site, ticket.fault, ticket.opened_at) or _incident_of_peers(ticket)
    if (incident.pk if incident else None) != ticket.incident_id:
        left = ticket.incident_id
        ticket.incident = incident
        save(ticket, "incident", "updated_at")
        _dissolve_if_lonely(left)


def planned_outage_for(
    site: Site, fault: Fault, at: datetime, *, anywhere: bool = False
) -> PlannedOutage | None:
    """The outage that explains a fault. With `anywhere`, one that may, as its building is not known yet."""
    if fault.emergency or fault.intent is not Intent.REPAIR:
        return None
    place = site.in_a_building(fault.place)
    for outage in _outages_at(site.bot.pk, at):
        buildings = [each for each in LIST_SEPARATOR.split(outage.location) if each.strip()]
        covers = any(site.is_within(place, each) for each in buildings) if place else anywhere
        is_there = covers or not buildings
        if is_there and not set(things_out(site, outage.title)).isdisjoint(fault.things):
            return outage
    return None


@prepared
def _outages_at(bot_id: int, at: datetime) -> QuerySet[PlannedOutage]:
    return PlannedOutage.objects.filter(bot=bot_id, starts_at__lte=at, ends_at__gt=at).order_by("id")


def things_out(site: Site, title: str) -> tuple[str, ...]:
    return site.builtin.fault(title, intent=Intent.REPAIR).things


def _incident_of_peers(ticket: Ticket) -> Incident | None:
    if ticket.intent != Intent.REPAIR or not ticket.location or not _peers(ticket):
        return None
    bot_id = ticket.conversation.bot_id
    # The peers may be in other conversations, whose locks we do not hold: one grouping at a time for a bot.
    _lock_bot(bot_id)
    if not (peers := _peers(ticket)):
        return None
    theirs = next((peer.incident for peer in peers if peer.incident), None)
    incident = theirs or _open_incident(bot_id, peers[-1])
    for peer in _lock_loose(tuple(peer.pk for peer in peers if not peer.incident)):
        peer.incident, peer.updated_at = incident, timezone.now()
        update(peer, "incident", "updated_at")
    return incident


@prepared
def _lock_bot(pk: int) -> QuerySet[Bot]:
    return Bot.objects.select_for_update(no_key=True).only("pk").filter(pk=pk)


@prepared
def _lock_loose(ids: tuple[int, ...]) -> QuerySet[Ticket]:
    loose = Ticket.objects.filter(pk__in=ids, incident=None).only("pk")
    return loose.select_for_update(no_key=True, skip_locked=True)


def _peers(ticket: Ticket) -> list[Ticket]:
    """Other people's open tickets for the same thing nearby, newest first."""
    if not (ticket.building or ticket.at_home):
        return []
    latest = _open_nearby(
        ticket.pk,
        ticket.conversation.bot_id,
        None if ticket.building else ticket.conversation_id,  # flats with no building go by their group
        ticket.building,
        ticket.category,
        ticket.opened_at - ONE_TIME,
        ticket.opened_at + ONE_TIME,
        emergency=ticket.emergency,
    )
    things = set(ticket.fault.things)
    return [peer for peer in latest if not things.isdisjoint(peer.details.get("things", ()))]


@prepared
def _open_nearby(
    ticket_id: int,
    bot_id: int,
    conversation_id: int | None,
    building: str,
    category: str,
    since: datetime,
    until: datetime,
    *,
    emergency: bool,
) -> QuerySet[Ticket]:
    nearby = Ticket.objects.open().filter(
        building=building,
        category=category,
        opened_at__range=(since, until),
        conversation__bot=bot_id,
        intent=Intent.REPAIR,
        emergency=emergency,
        stands_alone=False,
    )
    if conversation_id:
        nearby = nearby.filter(conversation=conversation_id, at_home=True)
    reporters = Reporter.objects.filter(ticket=ticket_id).values("member")
    others = nearby.exclude(reporters__member__in=reporters).exclude(incident__planned=True)
    return others.select_related("incident").order_by("-opened_at")[:MOST_PEERS]


def _open_incident(bot_id: int, first: Ticket) -> Incident:
    place = first.fault.place
    building = place.only(Role.AREA, Role.BUILDING) if place else None
    return Incident.objects.create(
        bot_id=bot_id,
        title=Truncator(first.description).chars(60),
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
