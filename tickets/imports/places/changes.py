"""Every change of a register. Running servers use it with their next message."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet

from bots.models import Bot
from tickets.imports.places.addresses import Address
from tickets.imports.places.preview import Merge
from tickets.intake.place import spaced
from tickets.intake.register import Entry, key_of
from tickets.models import IntakeSettings, Location
from tickets.models.places import split_aliases
from tickets.site.register import entries_of

BATCH = 900
DERIVED = ["key", "path", "position"]
KINDS = Location.Kind.values


def preview(*, bot: Bot, addresses: Iterable[Address], replaces: bool = False) -> Merge:
    return Merge(entries_of(bot.pk), addresses, replaces=replaces)


@transaction.atomic
def add_places(*, bot: Bot, addresses: Iterable[Address], replaces: bool = False) -> Merge:
    """What is there already keeps its name and gains aliases, so a list can be imported again."""
    _begin(bot.pk)
    merge = preview(bot=bot, addresses=addresses, replaces=replaces)
    for _depth, group in groupby(sorted(merge.new, key=_depth_of), _depth_of):
        entries = list(group)
        rows = Location.objects.bulk_create([_row(bot.pk, entry) for entry in entries], BATCH)
        for entry, row in zip(entries, rows, strict=True):
            entry.id = row.pk
    Location.objects.bulk_update([_row(bot.pk, entry) for entry in merge.realiased], ["aliases"], BATCH)
    removed = [entry.id for entry in reversed(merge.removed)]
    for start in range(0, len(removed), BATCH):
        Location.objects.filter(pk__in=removed[start : start + BATCH]).only("pk").delete()
    return merge


@transaction.atomic
def save_place(*, place: Location) -> None:
    """Also brings the paths of all that lies in it up to date."""
    _begin(place.bot_id)
    place.aliases = ", ".join(split_aliases(place.aliases))
    rows = [place]
    _derive(place, place.parent)
    place.save()
    while rows := [_derive(child, row) for row in rows if row.holds_others for child in row.children.all()]:
        Location.objects.bulk_update(rows, DERIVED, BATCH)


@transaction.atomic
def remove_places(*, places: QuerySet[Location]) -> list[int]:
    """With all that lies in them. Their tickets keep their words. Returns the ids of their bots."""
    bots = list(places.order_by("bot_id").values_list("bot", flat=True).distinct())
    for bot_id in bots:
        _begin(bot_id)
    Location.objects.filter(pk__in=places.values("pk")).only("pk").delete()
    return bots


def _begin(bot_id: int) -> None:
    """Locks the register, and outdates every process's copy of it."""
    IntakeSettings.objects.update_or_create(bot_id=bot_id)[0].save(update_fields=["updated_at"])


def _depth_of(entry: Entry) -> int:
    return len(entry.above)


def _row(bot_id: int, entry: Entry) -> Location:
    return Location(
        pk=entry.id or None,
        bot_id=bot_id,
        parent_id=entry.above[-1].id if entry.above else None,
        kind=entry.role.value,
        name=entry.name,
        aliases=", ".join(entry.aliases),
        key=entry.key,
        path=entry.path,
        position="".join(_position(each.role, each.key) for each in entry.lineage),
    )


def _derive(place: Location, parent: Location | None) -> Location:
    place.key = key_of(place.name)
    place.path = spaced([parent.path if parent else "", place.name])
    place.position = (parent.position if parent else "") + _position(place.kind, place.key)
    return place


@lru_cache(maxsize=4096)
def _position(kind: str, key: str) -> str:
    padded = re.sub(r"\d+", lambda number: number[0].zfill(5), key)
    return f"{KINDS.index(kind)}{padded} "
