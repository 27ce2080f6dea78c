"""Which apps there are, and how each bot has set them."""

import re
from collections import Counter
from typing import Any

from django.conf import settings
from django.core import checks

from bots.models import Bot
from common import plugins
from topics.base import App
from topics.models import AppSetting

_ID = re.compile(r"[\w-]{1,50}")
_COMMAND = re.compile(r"/[\w-]{1,49}")


def all_apps() -> list[App]:
    return [plugins.load(path)() for path in settings.CHAT_APPS]


def app_with_id(app_id: str) -> App | None:
    return next((app for app in all_apps() if app.id == app_id), None)


def usable_apps(bot: Bot) -> list[App]:
    disabled = set(bot.app_settings.filter(enabled=False).values_list("app", flat=True))
    return [app for app in all_apps() if app.id not in disabled and app.available(bot)]


def reply_mode_if_usable(bot: Bot, app: App) -> str | None:
    """The bot's setting for the app, else the app's own, else the bot's. None if the bot cannot use it."""
    setting = bot.app_settings.filter(app=app.id).first() or AppSetting()
    if not (setting.enabled and app.available(bot)):
        return None
    return setting.reply_mode or app.reply_mode or bot.reply_mode


def check_apps(**kwargs: Any) -> list[checks.Error]:
    problems, names = [], Counter[str]()
    for path, app in zip(settings.CHAT_APPS, all_apps(), strict=True):
        if _ID.fullmatch(getattr(app, "id", "")) and _COMMAND.fullmatch(getattr(app, "command", "")):
            names.update([app.id, app.command.lower()])
        else:
            problems.append(f'{path} needs an id such as "time" and a command such as "/time".')
    problems += [f"Several apps are named {name}." for name, count in names.items() if count > 1]
    return [checks.Error(problem, id="topics.E001") for problem in problems]
