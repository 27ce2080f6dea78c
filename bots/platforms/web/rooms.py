"""A room is a conversation of a web bot. Whoever has its link may read and write."""

import secrets

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from bots import live
from bots.models import Bot, Conversation

PLATFORM = "web"


def open_room(*, bot: Bot, title: str) -> Conversation:
    if bot.platform != PLATFORM:
        raise ValueError(f"bot {bot.slug} is not a web chat bot")
    return Conversation.objects.create(
        bot=bot,
        external_id=f"room-{secrets.token_hex(6)}",
        title=title,
        mode=bot.new_conversations,
        room_key=new_key(),
    )


@transaction.atomic
def renew_link(*, conversation: Conversation) -> None:
    """The old link stops working, also for pages that are open."""
    conversation.room_key = new_key()
    conversation.save(update_fields=["room_key"])
    live.conversation_changed(conversation.pk)


def room_url(conversation: Conversation) -> str:
    return f"{settings.PUBLIC_URL}{reverse('room', args=[conversation.room_key])}"


def find_room(key: str) -> Conversation | None:
    rooms = Conversation.objects.select_related("bot").filter(bot__platform=PLATFORM, bot__enabled=True)
    return rooms.filter(room_key=key).first()


def new_key() -> str:
    return secrets.token_urlsafe(18)
