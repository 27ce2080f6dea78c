"""What staff have set up for a bot and for one of its conversations."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Self

from django.db.models import QuerySet

from agents.prepared import first, prepared
from bots.models import Bot, Conversation
from tickets.intake import reader
from tickets.intake.place import Part, Place, Role, Source
from tickets.intake.rules.state import Settings
from tickets.models import ConversationSettings, IntakeSettings, SiteWord


@prepared
def _settings_of_bot(pk: int) -> QuerySet[IntakeSettings]:
    return IntakeSettings.objects.filter(bot=pk)


@prepared
def _settings_of_conversation(pk: int) -> QuerySet[ConversationSettings]:
    return ConversationSettings.objects.filter(conversation=pk)


@dataclass
class Site:
    bot: Bot
    options: IntakeSettings
    conversation_id: int | None = None

    @classmethod
    def of(cls, conversation: Conversation) -> "Site":
        """Kept on this `conversation` object, which lives for one step of a message."""
        if "_site" not in vars(conversation):
            vars(conversation)["_site"] = cls.of_bot(conversation.bot, conversation.pk)
        site: Site = vars(conversation)["_site"]
        return site

    @classmethod
    def of_bot(cls, bot: Bot, conversation_id: int | None = None) -> Self:
        return cls(bot, first(_settings_of_bot(bot.pk)) or IntakeSettings(), conversation_id)

    @cached_property
    def group(self) -> ConversationSettings:
        stored = first(_settings_of_conversation(self.conversation_id)) if self.conversation_id else None
        return stored or ConversationSettings()

    @property
    def collects(self) -> bool:
        return self.options.enabled and self.group.enabled

    @cached_property
    def builtin(self) -> reader.BuiltinReader:
        return builtin_reader(self.options)

    @cached_property
    def settings(self) -> Settings:
        return Settings(
            lifetime=timedelta(minutes=self.options.expire_minutes),
            dedup=timedelta(seconds=self.options.dedup_seconds),
            language=self.bot.language[:2],
            default_building=self.typed_building(self.group.default_building),
        )

    def typed_place(self, text: str, source: Source) -> Place | None:
        """A place as staff wrote it."""
        place = self.builtin.place(text)
        return place.sourced(source) if place else None

    def typed_building(self, text: str) -> Place | None:
        """Whatever staff call a building is one: "Maple House", or just "3"."""
        place = self.typed_place(text, Source.DEFAULT_BUILDING)
        if place is None or place.building:
            return place
        return Place.of([Part(Role.BUILDING, place.text.casefold(), place.text)], place.source)


def builtin_reader(options: IntakeSettings) -> reader.BuiltinReader:
    words = _words(options.pk, options.updated_at) if options.pk else ()
    site = reader.SiteWords(preset=options.preset, words=words, placeless=frozenset(options.placeless))
    return reader.BuiltinReader(site=site)


@lru_cache(maxsize=256)
def _words(settings_id: int, updated_at: datetime) -> tuple[reader.SiteWord, ...]:
    rows = SiteWord.objects.filter(settings=settings_id)
    return tuple(reader.SiteWord(row.text, row.kind, row.category) for row in rows)
