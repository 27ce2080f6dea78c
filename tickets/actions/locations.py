"""Bringing tickets into line with a register that has changed. Their locations keep their words."""

from dataclasses import replace
from functools import cache

from django.db import transaction

from bots.conversations import lock_conversation
from bots.models import Bot, Conversation
from tickets.intake.place import Place
from tickets.models import Ticket
from tickets.site.settings import Site

BATCH = 200  # under one lock, for which the group's messages wait
LINK = ["place_id", "building", "location_doubt"]


def link_tickets(*, bot: Bot) -> int:
    """Returns how many tickets changed."""
    used = Conversation.objects.filter(bot=bot, pk__in=Ticket.objects.values("conversation"))
    return sum(map(_link_conversation, used.select_related("bot")))


def _link_conversation(conversation: Conversation) -> int:
    site = Site.of(conversation)
    read = cache(site.builtin.place)

    def relink(ticket: Ticket) -> bool:
        before, fault = [getattr(ticket, name) for name in LINK], ticket.fault
        if not (old := fault.place):
            return False
        place = site.settings.resolved(old)
        if not _is_settled(place) and (again := read(old.text)):  # it was read without the new names
            again = site.settings.resolved(replace(old, parts=again.parts, listing=None))
            place = again if again.listing and again.listing.id and not again.doubt else place
        ticket.set_fault(replace(fault, place=replace(place, text=old.text, source=old.source)))
        return before != [getattr(ticket, name) for name in LINK]

    tickets = Ticket.objects.filter(conversation=conversation).exclude(location="")
    stale = [ticket.pk for ticket in tickets.iterator() if relink(ticket)]
    for start in range(0, len(stale), BATCH):
        with transaction.atomic():
            lock_conversation(conversation)
            for ticket in filter(relink, tickets.filter(pk__in=stale[start : start + BATCH])):
                ticket.save(update_fields=[*LINK, "at_home", "details"])
    return len(stale)


def _is_settled(place: Place) -> bool:
    return bool(place.listing and place.listing.id and not place.doubt and place.is_home)
