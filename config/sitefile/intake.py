"""`bots.<slug>.intake` in the site file."""

from bots.models import Bot
from tickets.models import IntakeSettings, SiteWord

from .section import Names, Section, save, stored_or_new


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
    options = save(stored_or_new(IntakeSettings, bot=bot), section.given(without={"words"}), path=path)
    for index, word in enumerate(section.words):
        row = stored_or_new(SiteWord, settings=options, text=word.text)
        save(row, word.given(), path=f"{path}.words.{index}")
