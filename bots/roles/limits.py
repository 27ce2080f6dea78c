"""The one limit. Whatever is not declared here belongs to the owners of every bot, and to nobody else."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet

from bots.models import Access, Role

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


class Level(IntEnum):
    NOBODY = 0
    READ_ONLY = 1
    DISPATCHER = 2
    OWNER = 3
    SITE_OWNER = 4  # an owner of every bot


@dataclass(frozen=True)
class Reach:
    level: Level
    bots: dict[int, str] | None  # slugs by id, or None for every bot

    @property
    def is_limited(self) -> bool:
        return self.bots is not None


@dataclass(frozen=True)
class Rule:
    bot: str | Callable[[dict[int, str]], Q]
    sees: Level
    changes: Level
    adds: Level
    deletes: Level

    def within(self, bots: dict[int, str]) -> Q:
        return self.bot(bots) if callable(self.bot) else Q(**{f"{self.bot}__in": list(bots)})


RULES: dict[type[Model], Rule] = {}


def declare(
    model: type[Model],
    *,
    bot: str | Callable[[dict[int, str]], Q],
    sees: Level = Level.READ_ONLY,
    changes: Level = Level.OWNER,
    adds: Level | None = None,
    deletes: Level = Level.OWNER,
) -> None:
    """`bot` is the lookup from a row to its bot, or makes the filter from the bots that somebody has."""
    RULES[model] = Rule(bot, sees, changes, adds or changes, deletes)


def visible_to(user: Any, rows: Rows) -> Rows:
    reach, rule = reach_of(user), RULES.get(rows.model)
    if reach.level < (rule.sees if rule else Level.SITE_OWNER):
        return rows.none()
    return rows.filter(rule.within(reach.bots)) if rule and reach.bots is not None else rows


def may(user: Any, action: str, model: type[Model] | None) -> bool:
    """Any action but view, add and delete counts as a change."""
    needed = Level.SITE_OWNER
    if model and (rule := RULES.get(model)):
        needed = {"view": rule.sees, "add": rule.adds, "delete": rule.deletes}.get(action, rule.changes)
    return reach_of(user).level >= needed


def reach_of(user: Any) -> Reach:
    """Kept on the user object, which lasts for one request."""
    if not hasattr(user, "_reach"):
        user._reach = _load_reach(user)
    reach: Reach = user._reach
    return reach


def _load_reach(user: Any) -> Reach:
    if not (user.is_active and user.is_staff):
        return Reach(Level.NOBODY, {})
    if user.is_superuser:
        return Reach(Level.SITE_OWNER, None)
    rows = list(Access.objects.filter(user=user.pk).values_list("role", "all_bots", "bots", "bots__slug"))
    if not rows:
        return Reach(Level.NOBODY, {})
    role, all_bots = rows[0][:2]
    level = Level.SITE_OWNER if all_bots and role == Role.OWNER else Level[role.upper()]
    return Reach(level, None if all_bots else {pk: slug for *_, pk, slug in rows if pk})
