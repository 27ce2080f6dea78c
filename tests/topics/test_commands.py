import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import ModuleType
from unittest import mock

import pytest

from bots.lanes.drain import take_turn
from bots.models import Lane, Queue
from tests.bots.chat.fixtures import configure, conversation, energy_log, said
from tests.support.pipeline import drain, receive, send
from topics.models import AppSetting
from topics.registry import check_apps

pytestmark = pytest.mark.usefixtures("without_intake")


@pytest.mark.parametrize(
    "text",
    [
        *("/time", " ／time", "/TIME", "／Ｔｉｍｅ", "/time please", "/time几点了", "/time?", "/time@desk"),
        *("@desk /time", "@小助手\u2005／Time", "@小助手/time", "＠desk，/time", "@Maple Desk /time"),
    ],
)
def test_a_command_is_recognised_however_it_is_typed(bot, text):
    assert send(configure(bot, name="Maple Desk"), text).app == "time"


@pytest.mark.parametrize(
    "text",
    [
        "time",
        "/timeout",
        "/time/zone",
        "/time.txt",
        "try /time",
        "@desk what is /time",
        "/time@other_bot",
        "/",
    ],
)
def test_other_text_is_no_command(bot, text):
    assert send(bot, text).status == "IGNORED"


def test_time_is_the_site_s_in_the_sender_s_language(bot, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    with mock.patch("django.utils.timezone.now", return_value=datetime(2030, 1, 1, 20, 30, tzinfo=UTC)):
        assert said(send(bot, "/time")) == ["It is 2030-01-02 04:30:00, Wednesday (Asia/Shanghai)."]
        assert said(send(bot, "/time 几点了")) == ["现在是 2030-01-02 04:30:00，星期三（Asia/Shanghai）。"]


def test_a_quick_command_is_answered_once_without_waiting_for_the_sender_s_lane(bot):
    send(bot, "hello")
    slow = receive(bot, "something that a model is reading")
    Lane.objects.filter(key=slow.lane).update(lease="taken")
    command = receive(bot, "/time")
    while take_turn(Queue.DEFAULT):
        pass
    assert len(said(command)) == 1
    Lane.objects.update(lease="")
    drain()
    command.refresh_from_db()
    assert (command.status, len(said(command))) == ("REPLIED", 1)


def test_help_lists_what_the_sender_can_use(bot):
    def listed(sender):
        return set(re.findall(r"^/\w+", said(send(bot, "/help", sender=sender))[0], re.MULTILINE))

    AppSetting.objects.create(bot=configure(bot, staff=["boss"]), app="time", enabled=False)
    assert "/help" in listed("amy")
    assert listed("boss") - listed("amy") >= {"/mute", "/unmute"}
    assert not listed("boss") & {"/time", "/ask"}


def test_a_disabled_app_says_so_and_is_logged(bot, caplog):
    AppSetting.objects.create(bot=bot, app="time", enabled=False)
    assert said(send(bot, "/time")) == ["This app is unavailable."]
    assert said(send(bot, "/time 几点了")) == ["应用不可用"]
    assert "the app time, which is unavailable" in caplog.text


def test_only_staff_mute_and_it_stops_the_chat_but_no_command(talker, model):
    configure(talker, staff=["boss"])
    assert said(send(talker, "/mute")) == ["Only staff can use this command."]
    assert not conversation().muted
    send(talker, "/mute", sender="boss")
    assert said(send(talker, "hello", mentioned=True)) == []
    assert (model.requests, energy_log()) == ([], [])
    assert said(send(talker, "/ask hello")) == ["ok"]
    send(talker, "/unmute", sender="boss")
    assert said(send(talker, "hello")) == ["ok"]


def test_a_slow_app_runs_outside_any_transaction_and_answers_each_message(bot, settings):
    settings.CHAT_APPS = ["tests.topics.apps.Weather"]
    first, second = receive(bot, "/天气 北京"), receive(bot, "/天气上海", sender="bob")
    while take_turn(Queue.DEFAULT):
        pass
    assert said() == []
    drain()
    assert (said(first), said(second)) == (["北京", "sunny"], ["上海", "sunny"])


def test_badly_declared_apps_are_named_at_start(settings):
    assert check_apps() == []
    settings.CHAT_APPS = ["tests.topics.apps.Nameless", "topics.builtin.Time", "topics.builtin.Time"]
    problems = " ".join(error.msg for error in check_apps())
    assert "tests.topics.apps.Nameless needs an id" in problems
    assert "Several apps are named /time" in problems


def test_the_example_in_the_docs_works(bot, settings, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/developers/plug-ins.md").read_text().split("## Write an app")[1]
    source, registration = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]
    assert len((source + registration).splitlines()) < 20
    monkeypatch.setitem(sys.modules, "shopping", module := ModuleType("shopping"))
    exec(source, module.__dict__)
    exec(registration, own_settings := {})
    settings.CHAT_APPS = own_settings["CHAT_APPS"]
    topic = send(bot, "/list milk").topic.key
    assert said(send(bot, "eggs", sender="bob", topic=topic)) == ["On the list: milk, eggs"]
