"""What the guide's buttons do."""

from itertools import count

from django.db import transaction
from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext as _

from bots.conversations import set_mode
from bots.inbox.arrival import accept
from bots.inbox.incoming import Incoming
from bots.models import Bot, Conversation, Message
from bots.platforms.web import rooms
from tickets.models import IntakeSettings

Mode = Conversation.Mode
# On the others, a group appears with its first message.
OPEN_THEIR_OWN_GROUPS = ("web", "api")


def create_bot(*, name: str, platform: str, language: str) -> Bot:
    """It says nothing anywhere until it goes live."""
    stem = slugify(name)[:40].strip("-") or "desk"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    slug = next(each for each in slugs if not Bot.objects.filter(slug=each).exists())
    return Bot.objects.create(
        slug=slug, name=name, platform=platform, language=language, new_conversations=Mode.SHADOW
    )


def set_duty_phone(*, bot: Bot, phone: str) -> None:
    IntakeSettings.objects.update_or_create(bot=bot, defaults={"duty_phone": phone})


@transaction.atomic
def start_in_shadow(*, bot: Bot) -> None:
    bot.new_conversations = Mode.SHADOW
    bot.save(update_fields=["new_conversations"])
    if bot.platform not in OPEN_THEIR_OWN_GROUPS or bot.conversations.exists():
        return
    with translation.override(bot.language):
        if bot.platform == rooms.PLATFORM:
            rooms.open_room(bot=bot, title=_("Repairs and requests"))
        else:
            bot.conversations.create(external_id="practice", title=_("Practice group"), mode=Mode.SHADOW)


def sample_report(bot: Bot) -> str:
    with translation.override(bot.language):
        return _("The light in the lobby of building 3 is broken")


def send_test_message(*, group: Conversation) -> Message:
    """It enters here and not through the platform, so the group sees nothing of it."""
    incoming = Incoming(
        conversation=group.external_id,
        sender="groupdesk-test",
        sender_name=_("Test"),
        text=sample_report(group.bot),
    )
    return accept(bot=group.bot, incoming=incoming)


@transaction.atomic
def let_it_speak(*, bot: Bot, mode: str) -> None:
    """In its groups that say less than that today, and in new ones."""
    for conversation in bot.conversations.exclude(mode__in=[mode, Mode.LIVE]).order_by("id"):
        set_mode(conversation=conversation, mode=mode)
    bot.new_conversations = mode
    bot.save(update_fields=["new_conversations"])
