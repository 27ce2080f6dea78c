from datetime import timedelta

import pytest
from django.db.models import F

from bots.models import Lane, Reply
from tests.bots.chat.fixtures import configure, energy_log, said, turns
from tests.support.pipeline import drain, drain_without_pauses, receive, send
from topics.models import AppSetting, TopicMapping
from topics.tasks import delete_expired_mappings

pytestmark = pytest.mark.usefixtures("without_intake")


@pytest.fixture(autouse=True)
def _notes(settings):
    settings.CHAT_APPS = [*settings.CHAT_APPS, "tests.topics.apps.Notes"]


def opened(bot, text="/notes a", **fields):
    return send(bot, text, **fields).replies.get().topic.key


def let_pass(**time):
    TopicMapping.objects.update(last_active_at=F("last_active_at") - timedelta(**time))


@pytest.mark.parametrize(
    ("command", "for_the_app", "of_the_bot", "in_topic"),
    [
        ("time", "", "DEFAULT", False),
        ("time", "", "TOPIC", True),
        ("time", "TOPIC", "DEFAULT", True),
        ("time", "DEFAULT", "TOPIC", False),
        ("notes", "", "DEFAULT", True),
        ("notes", "DEFAULT", "TOPIC", False),
    ],
)
def test_the_reply_mode_is_the_setting_then_the_app_s_then_the_bot_s(
    bot, command, for_the_app, of_the_bot, in_topic
):
    AppSetting.objects.create(bot=configure(bot, reply_mode=of_the_bot), app=command, reply_mode=for_the_app)
    reply = send(bot, f"/{command} x").replies.get()
    assert (reply.topic is not None, TopicMapping.objects.exists()) == (in_topic, in_topic)


def test_later_messages_go_to_the_app_and_each_topic_has_its_own_history(bot):
    first, second = opened(bot, "/notes a"), opened(bot, "/notes x")
    assert said(send(bot, "b", topic=first, sender="bob")) == ["a | b"]
    assert said(send(bot, "y", topic=second)) == ["x | y"]
    assert set(TopicMapping.objects.values_list("app", "title")) == {
        ("notes", "/notes a"),
        ("notes", "/notes x"),
    }


def test_a_topic_s_messages_reach_the_app_in_order_though_one_sender_s_lane_is_busy(bot):
    topic = opened(bot)
    held = receive(bot, "b", topic=topic, sender="bob")
    Lane.objects.filter(key=held.lane).update(lease="taken")
    send(bot, "c", topic=topic, sender="cat")
    assert said() == ["a"]
    Lane.objects.update(lease="")
    drain_without_pauses()
    assert said() == ["a", "a | b", "a | b | c"]


def test_without_threads_a_chain_of_replies_is_the_topic(bot):
    opened(bot)
    assert said(send(bot, "b", quoted_id=Reply.objects.get().external_id)) == ["a | b"]


def test_a_topic_belongs_to_its_conversation(bot):
    assert said(send(bot, "b", topic=opened(bot), conversation="elsewhere")) == []


def test_a_message_keeps_its_topic_open_and_an_idle_one_is_cleaned_up(bot):
    configure(bot, topic_idle_minutes=10)
    busy, _idle = opened(bot), opened(bot)
    let_pass(minutes=9)
    send(bot, "b", topic=busy)
    let_pass(minutes=9)
    delete_expired_mappings()
    assert TopicMapping.objects.get().topic.key == busy


@pytest.mark.parametrize("cleaned_up", [False, True])
def test_an_expired_topic_asks_once_for_the_command_which_opens_it_again(bot, cleaned_up):
    topic = opened(bot)
    let_pass(days=2)
    if cleaned_up:
        delete_expired_mappings()
    reply = send(bot, "b", topic=topic).replies.get()
    assert (reply.text, reply.topic) == ("That thread has closed. Please run the command again: /notes", None)
    assert said(send(bot, "c", topic=topic, mentioned=True)) == []
    assert opened(bot, "/notes d", topic=topic) == topic
    assert said(send(bot, "e", topic=topic))[0].endswith("d | e")


def test_a_message_to_the_bot_in_an_unknown_topic_is_told_so_once(talker):
    reply = send(talker, "hello", topic="lost", mentioned=True).replies.get()
    assert ("run the command again" in reply.text, reply.topic) == (True, None)
    assert said(send(talker, "hello", topic="lost", mentioned=True)) == ["ok"]


def test_people_s_own_threads_get_no_nagging(talker):
    configure(talker, message_handler_type="passive")
    assert said(send(talker, "lunch?", topic="ours")) == []
    assert said(send(talker, "any ideas?", topic="ours", mentioned=True)) == ["ok"]


def test_the_topic_of_a_disabled_or_removed_app_says_that_it_is_unavailable(bot, settings):
    topic = opened(bot)
    setting = AppSetting.objects.create(bot=bot, app="notes", enabled=False)
    assert said(send(bot, "再记一条", topic=topic)) == ["应用不可用"]
    setting.delete()
    settings.CHAT_APPS = []
    assert said(send(bot, "再记一条", topic=topic)) == ["应用不可用"]


def test_ask_is_the_agent_in_a_topic_with_no_at_and_no_energy(talker, model):
    configure(talker, energy_max=0)
    send(talker, "chatter in the group")
    topic = opened(talker, "/ask when is the fair?")
    reply = send(talker, "and where?", topic=topic, sender="bob").replies.get()
    assert (reply.topic.key, reply.run.question) == (topic, "bob [to you]: and where?")
    assert [role for role, _ in turns(model.requests[1])] == ["user", "assistant", "user"]
    assert "when is the fair?" in model.requests[1].text
    assert "chatter" not in model.requests[1].text
    assert energy_log() == []


def test_ask_alone_opens_the_topic_without_the_model(talker, model):
    assert said(send(talker, "/ask")) == ["What would you like to know?"]
    assert (model.requests, TopicMapping.objects.get().app) == ([], "ask")


def test_ask_without_an_agent_is_unavailable(bot):
    assert said(send(bot, "/ask hello")) == ["This app is unavailable."]


def test_another_command_in_a_topic_is_answered_there_and_does_not_end_it(bot):
    topic = opened(configure(bot, reply_mode="TOPIC"))
    assert opened(bot, "/time", topic=topic) == topic
    assert TopicMapping.objects.get().app == "notes"


def test_a_message_that_came_in_time_still_reaches_the_app_after_downtime(bot):
    message = receive(bot, "b", topic=opened(bot))
    let_pass(days=2)
    type(message).objects.update(received_at=F("received_at") - timedelta(days=2))
    delete_expired_mappings()
    drain()
    assert said(message) == ["a | b"]
