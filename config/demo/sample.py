"""The sample site. Its history is made as a real one is: by messages that pass through the pipeline."""

import secrets
from datetime import datetime, timedelta
from pathlib import Path

import yaml
from django.contrib.auth.models import User
from django.utils import timezone

from bots.inbox.accepting import accept
from bots.inbox.incoming import Incoming, IncomingFile
from bots.lanes.draining import take_turn
from bots.models import Bot, Conversation, Queue
from bots.platforms.web.rooms import open_room
from config.demo.pictures import draw
from config.sitefile.applying import apply_site
from config.sitefile.reading import read_site_file

FOLDER = Path(__file__).parent
USERNAME = "demo"


def sample_rooms() -> list[Conversation]:
    """Builds the site the first time."""
    if not Bot.objects.exists():
        _build()
    return list(Conversation.objects.filter(room_key__isnull=False, is_direct=False).order_by("id"))


def new_password() -> str:
    password = secrets.token_urlsafe(9)
    user, _ = User.objects.get_or_create(username=USERNAME, defaults={"is_staff": True, "is_superuser": True})
    user.set_password(password)
    user.save()
    return password


def _build() -> None:
    apply_site(read_site_file((FOLDER / "site.yaml").read_bytes()))
    now = timezone.now()
    for slug, group in yaml.safe_load((FOLDER / "today.yaml").read_bytes()).items():
        room = open_room(bot=Bot.objects.get(slug=slug), title=group["title"])
        settle_seconds = room.bot.settle_seconds
        Bot.objects.filter(slug=slug).update(settle_seconds=0)  # the past does not wait
        for minutes_ago, *message in group["messages"]:
            play(room, now - timedelta(minutes=minutes_ago), *message)
        Bot.objects.filter(slug=slug).update(settle_seconds=settle_seconds)


def play(room: Conversation, at: datetime, name: str, text: str, photo: str = "") -> None:
    files = [IncomingFile(data=draw(photo, seed=int(at.timestamp())))] if photo else []
    incoming = Incoming(
        conversation=room.external_id, sender=name, sender_name=name, text=text, files=files, sent_at=at
    )
    accept(bot=room.bot, incoming=incoming)
    while any(take_turn(queue) for queue in Queue):
        pass
