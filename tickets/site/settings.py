"""What staff have set up for a bot and for one of its conversations."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Self

from django.db.models import QuerySet
from django.utils import timezone

from bots.models import Bot, Conversation
from bots.platforms.scans import poster_place
from common.prepared import first, prepared
from tickets.intake import reader
from tickets.intake.linking import Linker
from tickets.intake.place import Part, Place, Role, Source, spaced
from tickets.intake.reader.building_lists import buildings_in
from tickets.intake.reading import Message
from tickets.intake.register import Register
from tickets.intake.rules.state import Audience, Settings, State
from tickets.models import ConversationSettings, IntakeSettings, SiteWord
from tickets.site.register import register_of

PASTED_PATIENCE = timedelta(days=3)  # a weekend
CALLS = "calls-"  # begins the id of the conversation that holds a bot's phone calls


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
    is_pasted: bool = False
    is_calls: bool = False
    audience: Audience = Audience.LIVE
    poster: str = ""

    @classmethod
    def of(cls, conversation: Conversation) -> "Site":
        """Kept on this `conversation` object, which lives for one step of a message."""
        if "_site" not in vars(conversation):
            fresh = cls.of_bot(conversation.bot, conversation.pk)
            fresh.is_pasted, fresh.poster = conversation.is_pasted, poster_place(conversation)
            fresh.is_calls = fresh.is_pasted and conversation.external_id.startswith(CALLS)
            if conversation.is_direct or conversation.mode == Conversation.Mode.QUIET:
                fresh.audience = Audience.DIRECT if conversation.is_direct else Audience.QUIET
            vars(conversation)["_site"] = fresh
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
    def linker(self) -> Linker:
        return Linker(self.builtin.learned)

    @cached_property
    def register(self) -> Register | None:
        return register_of(self.options)

    @cached_property
    def settings(self) -> Settings:
        return Settings(
            lifetime=timedelta(minutes=self.options.expire_minutes),
            dedup=timedelta(seconds=self.options.dedup_seconds),
            patience=PASTED_PATIENCE if self.is_pasted else timedelta(),
            is_calls=self.is_calls,
            language=self.bot.language[:2],
            default_building=self.typed_building(self.group.default_building),
            sole_places=self.register.sole_places if self.register else {},
            register=self.register,
            audience=self.audience,
            has_agent=self.bot.agent_id is not None,
            poster=self.typed_place(self.poster, Source.POSTER),
        )

    def typed_place(self, text: str, source: Source) -> Place | None:
        """A place as staff wrote it."""
        place = self.builtin.place(text)
        return place.sourced(source) if place else None

    def typed_building(self, text: str) -> Place | None:
        """Whatever staff call a building is one: "Maple House", or just "3"."""
        place = self.typed_place(text, Source.DEFAULT_BUILDING)
        if place and not place.building:
            place = Place.of([Part(Role.BUILDING, place.text.casefold(), place.text)], place.source)
        return self.register.resolve(place) if place and self.register else place

    def buildings(self, text: str) -> list[str]:
        """Those that a list or a range names. An empty result stands for the whole site."""
        return buildings_in(text, is_name=self.is_listed)

    def is_listed(self, building: str) -> bool:
        place = self.typed_building(building)
        if not (place and place.listing and place.listing.id) or place.doubt:
            return False
        return spaced(part.text for part in place.parts).casefold() == building.strip().casefold()

    def is_a_building(self, name: str) -> bool:
        """Whether a report could be read as lying in it."""
        place, read = self.typed_building(name), self.builtin.place(name)
        groups = ConversationSettings.objects.filter(
            conversation__bot=self.bot, default_building__iexact=name
        )
        if (self.register and place and self.register.holds(place, place) is not None) or groups.exists():
            return True
        is_label = len(name) <= 3 and name.isascii() and name.isalnum()
        return is_label or bool(read and read.building and not read.has(Role.ROOM))

    def in_a_building(self, place: Place | None) -> Place | None:
        """The place if it says where on the site it is, or else the group's building."""
        is_known = place and (place.building or (place.listing and place.listing.id and place.has(Role.AREA)))
        return place if is_known else self.settings.default_building

    def is_within(self, place: Place, building: str) -> bool:
        """However either was written: 三栋, 3号楼 and building 3 are one."""
        if not (wider := self.typed_building(building)):
            return False
        if self.register and (holds := self.register.holds(wider, place)) is not None:
            return holds
        return wider.building.casefold() == place.building.casefold()


def builtin_reader(options: IntakeSettings) -> reader.BuiltinReader:
    words = _words(options.pk, options.updated_at) if options.pk else ()
    site = reader.SiteWords(preset=options.preset, words=words, placeless=frozenset(options.placeless))
    if register := register_of(options):
        site = replace(site, names=register.names)
    return reader.BuiltinReader(site=site)


@lru_cache(maxsize=256)
def _words(settings_id: int, updated_at: datetime) -> tuple[reader.SiteWord, ...]:
    rows = SiteWord.objects.filter(settings=settings_id)
    return tuple(reader.SiteWord(row.text, row.kind, row.category) for row in rows)


def load_vocabularies() -> None:
    """It takes a second or two, which the first message would otherwise spend holding a lock."""
    samples = [Message("", "", timezone.now(), text) for text in ("gas in 4B?", "4楼煤气?")]
    for bot in Bot.objects.filter(enabled=True).exclude(intake__enabled=False):
        site, state = Site.of_bot(bot), State()
        for each in site.builtin.read(state, samples):
            site.linker.link(state, each)
