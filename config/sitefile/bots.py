"""The site file's `bots`."""

from pydantic import Field

from bots.models import Bot
from tickets.models import SavedAnswer, Wording
from topics.base import all_apps
from topics.models import AppSetting

from .intake import IntakeSection, apply_intake
from .orders import DeskSection, OrderSection
from .section import Names, Section, SiteFileError, save, stored_or_new


class BehaviorSection(Section):
    message_handler_type: str | None = None
    energy_max: int | None = None
    energy_cost: int | None = None
    energy_recovery_rate: int | None = None
    energy_recovery_interval: float | None = None
    settle_seconds: float | None = None
    max_replies: int | None = None
    staff_quiet_seconds: float | None = None
    stale_seconds: float | None = None


class ReplySection(Section):
    reply_mode: str | None = Field(None, alias="mode")
    topic_idle_minutes: float | None = None


class AppSection(Section):
    enabled: bool | None = None
    reply_mode: str | None = None


class AnswerSection(Section):
    questions: list[str] | None = None
    text: str | None = None


class WordingSection(Section):
    zh: str | None = None
    en: str | None = None


class BotSection(Section):
    platform: str | None = None
    name: str | None = None
    enabled: bool | None = None
    credentials: dict[str, str] | None = Field(None, repr=False)
    staff: Names | None = None
    language: str | None = None
    new_conversations: str | None = None
    agent: str | None = None
    transcriber: str | None = None
    behavior: BehaviorSection = BehaviorSection()
    reply: ReplySection = ReplySection()
    apps: dict[str, AppSection] = {}
    intake: IntakeSection = IntakeSection()
    order: OrderSection = OrderSection()
    desk: DeskSection = DeskSection()
    answers: dict[str, AnswerSection] = {}
    wording: dict[str, WordingSection] = {}


# The fields of a bot that the file keeps in a section of their own.
KEYS = {name: f"behavior.{name}" for name in BehaviorSection.model_fields}
KEYS |= {"reply_mode": "reply.mode", "topic_idle_minutes": "reply.topic_idle_minutes"}


def apply_bot(slug: str, section: BotSection) -> Bot:
    """All but its `order` and `desk`. The answers and wordings that staff added in the admin stay."""
    path, bot = f"bots.{slug}", stored_or_new(Bot, slug=slug)
    values = section.given(without={"apps", "intake", "order", "desk", "answers", "wording"})
    values |= values.pop("behavior", {}) | values.pop("reply", {})
    if section.credentials is not None and section.platform in (None, bot.platform):
        values["credentials"] = bot.credentials | section.credentials
    save(bot, values, path=path, keys=KEYS)
    for app_id, app in section.apps.items():
        _apply_app(bot, app_id, app, path=f"{path}.apps.{app_id}")
    apply_intake(bot, section.intake, f"{path}.intake")
    for name, answer in section.answers.items():
        _apply_answer(bot, name, answer, path=f"{path}.answers.{name}")
    for name, wording in section.wording.items():
        row = stored_or_new(Wording, bot=bot, sentence=name)
        save(row, wording.given(), path=f"{path}.wording.{name}", keys={"sentence": ""})
    return bot


def _apply_app(bot: Bot, app_id: str, section: AppSection, *, path: str) -> None:
    known = [app.id for app in all_apps()]
    if app_id not in known:
        raise SiteFileError(path, f"there is no such app; there are {', '.join(known)}")
    values = section.given()
    if "reply_mode" in values:
        values["reply_mode"] = section.reply_mode or ""
    save(stored_or_new(AppSetting, bot=bot, app=app_id), values, path=path)


def _apply_answer(bot: Bot, name: str, section: AnswerSection, *, path: str) -> None:
    values = section.given()
    if section.questions is not None:
        values["questions"] = "\n".join(" ".join(each.split()) for each in section.questions)
    save(stored_or_new(SavedAnswer, bot=bot, name=name), values, path=path)
