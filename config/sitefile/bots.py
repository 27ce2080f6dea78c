"""The site file's `bots`."""

from pydantic import Field

from bots.models import Bot

from .section import Section, save

# The model's fields that the file keeps under another key.
KEYS = {"settle_seconds": "behavior.settle_seconds"}


class BehaviorSection(Section):
    settle_seconds: float | None = None


class BotSection(Section):
    platform: str | None = None
    name: str | None = None
    enabled: bool | None = None
    credentials: dict[str, str] | None = Field(None, repr=False)
    staff: list[str] | None = None
    language: str | None = None
    new_conversations: str | None = None
    behavior: BehaviorSection = BehaviorSection()


def apply_bot(slug: str, section: BotSection) -> Bot:
    path = f"bots.{slug}"
    bot = Bot.objects.filter(slug=slug).first() or Bot(slug=slug)
    values = section.given(without={"behavior"}) | section.behavior.given()
    if section.credentials is not None and section.platform in (None, bot.platform):
        values["credentials"] = bot.credentials | section.credentials
    return save(bot, values, path=path, keys=KEYS)
