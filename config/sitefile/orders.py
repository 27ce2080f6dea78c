"""The site file's `order_targets`, and each bot's `order` and `desk`."""

import re
from typing import Any

from pydantic import Field

from bots.models import Bot, Conversation
from bots.models.conversations import ID_LENGTH
from tickets.models import DispatchSettings, OrderTarget, Route

from .section import Section, SiteFileError, save, stored_or_new


class TargetSection(Section):
    kind: str | None = None
    url: str | None = None
    secret: str | None = Field(None, repr=False)
    headers: dict[str, str] | None = Field(None, repr=False)
    mapping: dict[str, Any] | None = None
    reference_field: str | None = None
    deduplicates: bool | None = None
    bot: str | None = None
    conversation: str | None = None
    to: str | list[str] | None = None
    sender: str | None = None
    smtp_url: str | None = Field(None, repr=False)
    options: dict[str, Any] | None = None


class RouteSection(Section):
    category: str = ""
    building: str = ""
    target: str


class OrderSection(Section):
    automatic: bool | None = Field(None, alias="enabled")
    target: str | None = None
    hold_seconds: float | None = None
    routes: list[RouteSection] = []


class Deadlines(Section):
    respond: float | None = None
    resolve: float | None = None


class DeadlinesSection(Section):
    urgent: Deadlines = Deadlines()
    high: Deadlines = Deadlines()
    normal: Deadlines = Deadlines()
    low: Deadlines = Deadlines()


class DeskSection(Section):
    staff_group: str | None = None
    on_call: str | None = None
    repeat_minutes: float | None = None
    work_days: list[int] | None = None
    work_hours: str | None = None
    holidays: list[Any] | None = None  # YAML reads a date as one
    quiet_hours: str | None = None
    deadlines: DeadlinesSection = DeadlinesSection()


def apply_target(name: str, section: TargetSection) -> OrderTarget:
    path, values = f"order_targets.{name}", section.given(without={"bot"})
    target = stored_or_new(OrderTarget, name=name)
    if isinstance(section.to, list):
        values["to"] = ", ".join(section.to)
    if section.conversation is not None:
        bot = _bot_of(target, section.bot, path=f"{path}.bot")
        values["conversation"] = _group(bot, section.conversation, path=f"{path}.conversation")
    elif section.bot is not None:
        raise SiteFileError(f"{path}.conversation", "needs a value")
    return save(target, values, path=path)


def _bot_of(target: OrderTarget, slug: str | None, *, path: str) -> Bot:
    if slug is None and target.conversation:
        return target.conversation.bot
    bots = list((Bot.objects.filter(slug=slug) if slug else Bot.objects.all())[:2])
    if len(bots) != 1:
        problem = f"there is no bot named {slug!r}" if slug else "name the bot that is in this group"
        raise SiteFileError(path, problem)
    return bots[0]


def _group(bot: Bot, group_id: str, *, path: str) -> Conversation:
    """Nobody need have written there yet."""
    if not 0 < len(group_id) <= ID_LENGTH:
        raise SiteFileError(path, f"give the group's id, of at most {ID_LENGTH} characters")
    return Conversation.objects.get_or_create(bot=bot, external_id=group_id)[0]


def apply_order(bot: Bot, section: OrderSection, *, path: str) -> None:
    """`routes`, if given, replaces the bot's routes."""
    if not section.model_fields_set:
        return
    values = section.given(without={"routes"})
    options = save(DispatchSettings.of(bot.pk), values, path=path, keys={"automatic": "enabled"})
    if "routes" in section.model_fields_set:
        options.routes.all().delete()
        for index, route in enumerate(section.routes):
            save(Route(settings=options), route.given(), path=f"{path}.routes.{index}")


def apply_desk(bot: Bot, section: DeskSection, *, path: str) -> None:
    if not section.model_fields_set:
        return
    values = section.given()
    keys: dict[str, str] = {}
    if section.staff_group is not None:
        values["staff_group"] = _group(bot, section.staff_group, path=f"{path}.staff_group")
    if section.holidays:
        values["holidays"] = list(map(str, section.holidays))
    for what in ("work", "quiet"):
        if (key := f"{what}_hours") in values:
            fields = (f"{what}_from", f"{what}_until")
            values |= zip(fields, _start_and_end(values.pop(key), path=f"{path}.{key}"), strict=True)
            keys |= dict.fromkeys(fields, key)
    for priority, deadlines in values.pop("deadlines", {}).items():
        for what, hours in deadlines.items():
            values[f"{priority}_{what}"] = hours
            keys[f"{priority}_{what}"] = f"deadlines.{priority}.{what}"
    save(DispatchSettings.of(bot.pk), values, path=path, keys=keys)


def _start_and_end(span: str | None, *, path: str) -> tuple[str | None, ...]:
    if span is None:
        return None, None
    if found := re.fullmatch(r"(\d\d?:\d\d) *- *(\d\d?:\d\d)", span):
        return found.groups()
    raise SiteFileError(path, "write it as 08:30-17:30, with a plain : and -")
