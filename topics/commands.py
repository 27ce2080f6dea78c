"""Recognising a command, however a phone's keyboard wrote it."""

import re
import unicodedata
from typing import NamedTuple

from bots.models import Message
from topics.base import App
from topics.registry import all_apps

_SLASH = r"[/／]"
_ADDRESSEE = re.compile(r"@(\w+)", re.ASCII)  # as in Telegram's /time@desk_bot
_GOES_ON = re.compile(r"[\w/-]|\.\w", re.ASCII)  # Chinese may follow a command without a space


class Command(NamedTuple):
    app: App
    text: str


def command_in(message: Message) -> Command | None:
    if not re.search(_SLASH, message.text):
        return None
    bot = message.conversation.bot
    mention = rf"[@＠](?:{re.escape(str(bot))}|[^\s/／@＠]++)[\s,，:：]*+"
    start = re.match(rf"\s*+(?:{mention}){{0,3}}{_SLASH}", message.text, re.IGNORECASE)
    if start is None:
        return None
    written = message.text[start.end() :]
    for app in sorted(all_apps(), key=lambda app: -len(app.command)):
        name = app.command[1:]
        rest = written[len(name) :]
        if _plain(written[: len(name)]) != _plain(name) or _GOES_ON.match(_plain(rest[:2])):
            continue
        if addressee := _ADDRESSEE.match(rest):
            if not (message.mentioned or _plain(addressee[1]) in (_plain(bot.slug), _plain(bot.name))):
                return None
            rest = rest[addressee.end() :]
        return Command(app, rest.strip())
    return None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
