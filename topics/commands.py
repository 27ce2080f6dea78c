"""Recognising a command, however a phone's keyboard wrote it."""

import re
from collections.abc import Iterable

from bots.models import Message
from common.text import folded

_SLASH = r"[/／]"
_ADDRESSEE = re.compile(r"@(\w+)", re.ASCII)  # as in Telegram's /time@desk_bot
_GOES_ON = re.compile(r"[\w/-]|\.\w", re.ASCII)  # Chinese may follow a command without a space


def after_the_slash(message: Message) -> str | None:
    """None unless it begins as a command does."""
    if message.is_forwarded or not re.search(_SLASH, message.text):
        return None
    mention = rf"[@＠](?:{re.escape(str(message.conversation.bot))}|[^\s/／@＠]++)[\s,，:：]*+"
    start = re.match(rf"\s*+(?:{mention}){{0,3}}{_SLASH}", message.text, re.IGNORECASE)
    return message.text[start.end() :] if start else None


def split_command(message: Message, written: str, commands: Iterable[str]) -> tuple[str, str] | None:
    """Which of the commands is `written` after the slash, and the words that follow it."""
    bot = message.conversation.bot
    for command in sorted(commands, key=len, reverse=True):
        name = command[1:]
        rest = written[len(name) :]
        if folded(written[: len(name)]) != folded(name) or _GOES_ON.match(folded(rest[:2])):
            continue
        if addressee := _ADDRESSEE.match(rest):
            if not (message.mentioned or folded(addressee[1]) in (folded(bot.slug), folded(bot.name))):
                return None
            rest = rest[addressee.end() :]
        return command, rest.strip()
    return None
