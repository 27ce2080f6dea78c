from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from bots.inbox.arrival import answer_language
from bots.models import Bot, Conversation, Member, Message, Reply
from common.text import storable
from tests.support.pipeline import drain, receive, send


@pytest.fixture(autouse=True)
def echo(use_handlers):
    use_handlers("Echo")


def test_a_redelivery_gives_the_first_message_back_and_does_nothing(bot):
    first = send(bot, "a", message_id="m1")
    again = send(bot, "changed", message_id="m1")
    assert (again.pk, again.text) == (first.pk, "a")
    assert Reply.objects.count() == 1


def test_a_message_id_counts_within_one_bot_and_conversation(bot):
    other = Bot.objects.create(slug="other", platform="api")
    receive(bot, "a", message_id="m1")
    receive(bot, "a", message_id="m1", conversation="g2")
    receive(other, "a", message_id="m1")
    assert Message.objects.count() == 3


def test_messages_without_an_id_are_never_taken_for_redeliveries(bot):
    assert receive(bot, "a").pk != receive(bot, "a").pk


def test_a_new_conversation_starts_in_the_bots_mode(bot):
    bot.new_conversations = "shadow"
    assert receive(bot, "a").conversation.mode == Conversation.Mode.SHADOW


def test_a_nickname_follows_its_changes_and_outlasts_a_message_without_one(bot):
    for name in ("Amy", "Amy (Flat 4)", ""):
        receive(bot, "a", sender_name=name)
    assert Member.objects.get().name == "Amy (Flat 4)"


def test_a_platforms_clock_cannot_put_a_message_in_the_future(bot):
    assert receive(bot, "a", sent_at=timezone.now() + timedelta(days=1)).sent_at <= timezone.now()


def test_another_bot_is_stored_and_never_answered(bot):
    assert send(bot, "beep", sender_is_bot=True).status == "IGNORED"


def test_quoting_the_bot_addresses_it_in_that_replys_topic(bot):
    send(bot, "a", topic="t1")
    answer = receive(bot, "b", quoted_id=Reply.objects.get().external_id)
    assert (answer.mentioned, answer.topic.key) == (True, "t1")


def test_a_moderators_recall_waits_in_the_authors_lane(bot):
    original = receive(bot, "a", message_id="m1")
    recall = receive(bot, kind="recall", sender="moderator", message_id="m1", delivery_key="r1")
    assert (recall.revises, recall.lane) == (original, original.lane)


def test_a_glance_acts_before_the_messages_turn_and_its_status_stands(bot, use_handlers):
    use_handlers("Alarm")
    receive(bot, "earlier")
    message = receive(bot, "fire")
    assert [reply.text for reply in Reply.objects.all()] == ["get out"]
    drain()
    message.refresh_from_db()
    assert (message.status, message.outcome["ticket"], len(message.outcome["replies"])) == ("SAVED", 7, 2)


def test_a_failing_glance_loses_no_message(bot, use_handlers):
    use_handlers("Alarm")
    assert send(bot, "fire in the handler").status == "REPLIED"
    assert not Reply.objects.filter(text="get out").exists()


@pytest.mark.parametrize(
    ("text", "so_far", "language"),
    [
        ("灯坏了", "en", "zh-hans"),
        ("wifi 断了", "en", "zh-hans"),
        ("the light is out", "zh-hans", "en"),
        ("Mrs 王 says that the light is out", "", "en"),
        ("leak", "", "en"),
        ("ok", "zh-hans", "zh-hans"),
        ("3-201", "zh-hans", "zh-hans"),
        ("/time https://example.org/a/long/path", "", ""),
        ("@物业小助手 the tap drips", "", "en"),
    ],
)
def test_the_language_to_answer_in(text, so_far, language):
    assert answer_language(text, so_far=so_far) == language


@given(st.text(st.characters(exclude_categories=[])))
def test_any_text_is_made_storable(text):
    assert b"\0" not in storable(text).encode()


def test_a_message_whose_transaction_is_lost_in_the_first_look_is_not_acknowledged(bot, api, use_handlers):
    use_handlers("Alarm")
    body = {"conversation": "g1", "sender": "amy", "text": "fire in the database"}
    answer = api.post("/api/v1/bots/desk/messages/", body, format="json")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "database is unavailable" in answer.json()["detail"]
    assert not Message.objects.exists()
