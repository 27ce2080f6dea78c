import re
from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from bots.models import Bot
from tickets.intake.place import Role

NAME_LENGTH = 60
MOST_ALIASES = 20
DEEPEST = 5
LEAVES = (Role.ROOM.value, Role.LANDMARK.value)
ALIAS_SEPARATOR = re.compile(r"[,，、;；|/\n]")


def split_aliases(text: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(filter(None, (" ".join(each.split()) for each in ALIAS_SEPARATOR.split(text))))
    )


class LocationQuerySet(models.QuerySet["Location"]):
    def within(self, places: models.QuerySet["Location"]) -> Self:
        """They, and all that lies in them."""
        chosen = places.order_by().values("pk")
        steps = ("pk", *("__".join(["parent"] * depth) for depth in range(1, DEEPEST)))
        return self.filter(models.Q(*((f"{step}__in", chosen) for step in steps), _connector="OR"))


class Location(models.Model):
    """One place in a bot's register. Every write goes through `tickets.imports.places.changes`."""

    class Kind(models.TextChoices):
        """From the widest to the narrowest."""

        AREA = Role.AREA.value, _("Area")
        BUILDING = Role.BUILDING.value, _("Building")
        UNIT = Role.UNIT.value, _("Entrance")
        FLOOR = Role.FLOOR.value, _("Floor")
        FLAT = Role.ROOM.value, _("Flat or room")
        SHARED = Role.LANDMARK.value, _("Shared place")

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="places", db_index=False, verbose_name=_("bot"))
    parent = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="children", verbose_name=_("lies in")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.FLAT)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    aliases = models.TextField(
        _("aliases"), blank=True, help_text=_("What else people call it, with commas between.")
    )
    # The rest follow from the names.
    key = models.TextField(editable=False)
    path = models.TextField(_("place"), editable=False)
    position = models.TextField(editable=False)  # sorts as a tree, and flat 901 before flat 1001

    objects = LocationQuerySet.as_manager()

    class Meta:
        verbose_name = _("place")
        verbose_name_plural = _("places")
        indexes = [models.Index(fields=["bot", "position"], name="location_in_order")]

    def __str__(self) -> str:
        return self.path

    @property
    def holds_others(self) -> bool:
        return self.kind not in LEAVES
