"""Finding an app by its id, and checking that each has a good one."""

import re
from collections import Counter
from typing import Any

from django.conf import settings
from django.core import checks

from topics.base import App, all_apps

_ID = re.compile(r"[\w-]{1,50}")
_COMMAND = re.compile(r"/[\w-]{1,49}")


def app_with_id(app_id: str) -> App | None:
    return next((app for app in all_apps() if app.id == app_id), None)


def check_apps(**kwargs: Any) -> list[checks.Error]:
    problems, names = [], Counter[str]()
    for path, app in zip(settings.CHAT_APPS, all_apps(), strict=True):
        if _ID.fullmatch(getattr(app, "id", "")) and _COMMAND.fullmatch(getattr(app, "command", "")):
            names.update([app.id, app.command.lower()])
        else:
            problems.append(f'{path} needs an id such as "time" and a command such as "/time".')
    problems += [f"Several apps are named {name}." for name, count in names.items() if count > 1]
    return [checks.Error(problem, id="topics.E001") for problem in problems]
