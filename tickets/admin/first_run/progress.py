"""How far a bot has come. Nothing is stored: a step is done once its result exists, however it came about."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import Exists, OuterRef, Q, QuerySet

from bots.models import Bot, Conversation, Message
from bots.roles.limits import Level, reach_of, visible_to
from tickets.models import IntakeSettings, Ticket

STEPS = ("bot", "phone", "group", "test", "live")
GROUPS_SHOWN = 5
TEST_CHAT = "groupdesk-test"  # the id of the test message's own conversation, and of its sender


@dataclass
class Progress:
    bot: Bot | None

    @classmethod
    def of(cls, user: Any, slug: str = "") -> Self:
        """The bot that is named, or else the oldest that is not in service."""
        bots = visible_to(user, Bot.objects.select_related("connection"))
        if slug:
            return cls(bots.filter(slug=slug).first())
        serves = Exists(_in_service().filter(bot=OuterRef("pk")))
        return cls(bots.alias(serves=serves).order_by("serves", "pk").first())

    @property
    def only_pastes(self) -> bool:
        return self.bot is not None and self.bot.platform == "paste"

    @cached_property
    def phone(self) -> str:
        return IntakeSettings.objects.filter(bot=self.bot).values_list("duty_phone", flat=True).first() or ""

    @cached_property
    def groups(self) -> list[Conversation]:
        groups = Conversation.objects.filter(bot=self.bot, is_pasted=self.only_pastes).select_related("bot")
        return list(groups.exclude(external_id=TEST_CHAT).order_by("pk")[:GROUPS_SHOWN])

    @cached_property
    def ticket(self) -> Ticket | None:
        return Ticket.objects.filter(conversation__bot=self.bot).first()

    @cached_property
    def last_message(self) -> Message | None:
        test_chat = Conversation.objects.filter(bot=self.bot, external_id=TEST_CHAT)
        return Message.objects.filter(conversation__in=[*self.groups, *test_chat]).last()

    @cached_property
    def done(self) -> dict[str, bool]:
        if self.bot is None:
            return dict.fromkeys(STEPS, False)
        is_live = _in_service().filter(bot=self.bot).exists()
        results = (True, self.phone, self.groups, self.ticket or is_live, is_live)
        return dict(zip(STEPS, map(bool, results), strict=True))

    @property
    def steps_done(self) -> int:
        return sum(self.done.values())


def unfinished(user: Any) -> Progress | None:
    """For an owner none of whose bots is in service yet."""
    if reach_of(user).level < Level.OWNER or visible_to(user, _in_service()).exists():
        return None
    return Progress.of(user)


def _in_service() -> QuerySet[Conversation]:
    speaks_or_never_will = Q(is_pasted=False) | Q(bot__platform="paste")
    return Conversation.objects.filter(speaks_or_never_will).exclude(mode=Conversation.Mode.SHADOW)
