"""What 0.1.0 named in its settings and its manual. A site's own code may import any of it."""

from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.conf import settings

from config.celery import app
from tickets.chat.commands import Reject

RELEASED = (Path(__file__).with_name("releases") / "released-paths.txt").read_text().split()
TASKS = [path for path in RELEASED if ".tasks." in path]


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_path_can_be_imported(path):
    assert resolve_name(path)


def test_every_released_task_keeps_its_name():
    app.loader.import_default_modules()
    assert len(TASKS) == 9
    assert set(TASKS) <= set(app.tasks)


def test_an_old_path_gives_the_class_itself():
    assert resolve_name("tickets.staff.commands.Reject") is Reject


def test_a_sites_settings_find_a_plug_in_by_its_old_path():
    apps = list(settings.CHAT_APPS)
    apps.remove("tickets.staff.commands.Reject")
    assert set(settings.CHAT_APPS) - set(apps) == {"tickets.chat.commands.Reject"}
    assert [path for path in settings.CHAT_APPS if path != "tickets.staff.commands.Reject"] == apps
    handlers = settings.SENDER_HANDLERS
    assert handlers[handlers.index("tickets.desk.handler.IntakeHandler")].endswith(".IntakeHandler")
