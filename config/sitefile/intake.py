"""`bots.<slug>.intake` in the site file."""

from agents.models import Provider
from bots.models import Bot
from config.sitefile.section import Names, Section, named, save
from tickets.models import IntakeSettings, SiteWord


class WordSection(Section):
    text: str
    kind: str | None = None
    category: str | None = None


class IntakeSection(Section):
    enabled: bool | None = None
    provider: str | None = None
    model_only_if_unsure: bool | None = None
    expire_minutes: float | None = None
    dedup_seconds: float | None = None
    preset: str | None = None
    placeless: Names | None = None
    words: list[WordSection] = []
    duty_phone: str | None = None
    emergency_number: str | None = None
    safety_text_zh: str | None = None
    safety_text_en: str | None = None


def apply_intake(bot: Bot, section: IntakeSection, path: str) -> None:
    """Words are added or updated by their text, so those that staff added in the admin stay."""
    values = section.given(without={"words"})
    if "provider" in values:
        values["provider"] = named(Provider, section.provider, path=f"{path}.provider")
    options = save(
        IntakeSettings.objects.filter(bot=bot).first() or IntakeSettings(bot=bot), values, path=path
    )
    for index, word in enumerate(section.words):
        row = options.words.filter(text=word.text).first() or SiteWord(settings=options)
        save(row, word.given(), path=f"{path}.words.{index}")
