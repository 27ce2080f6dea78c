import pytest

from bots import desk
from bots.chat.policy import reason_to_keep_quiet
from bots.models import Bot, Conversation, Reply
from bots.platforms.api import ApiPlatform
from tests.support.pipeline import drain, send
from tests.support.staff import signed_in


@pytest.fixture
def dispatcher(bot):
    return signed_in("dispatcher", bot)


def at(message, route):
    return f"/admin/bots/conversation/{message.conversation_id}/{route}/"


def test_an_answer_goes_out_under_the_bots_name_and_the_bot_stays_out(bot, dispatcher):
    message = send(bot, "hello")
    assert reason_to_keep_quiet(Conversation.objects.get(), [message]) == ""
    dispatcher.post(at(message, "answer"), {"text": "We are on it.\r\nTen minutes."})
    drain()
    reply = Reply.objects.get()
    assert (reply.text, reply.state, reply.author) == ("We are on it.\nTen minutes.", "sent", dispatcher.user)
    assert dispatcher.user.username in dispatcher.get(at(message, "transcript")).text
    assert reason_to_keep_quiet(Conversation.objects.get(), [message]) == "staff_talking"


def test_an_answer_to_a_ticked_message_goes_into_its_thread(bot, dispatcher):
    message, elsewhere = send(bot, "hello", topic="t1"), send(bot, "hello", conversation="g2")
    dispatcher.post(at(message, "answer"), {"text": "Hi", "message": [message.pk, elsewhere.pk, "x"]})
    assert Reply.objects.values_list("message", "topic__key").get() == (message.pk, "t1")


def test_where_a_bot_may_only_reply_the_answer_hangs_on_the_last_message(bot, dispatcher, monkeypatch):
    monkeypatch.setattr(ApiPlatform, "sends_unprompted", False)
    message = send(bot, "hello")
    desk.answer(conversation=message.conversation, text="Hi", by=dispatcher.user)
    drain()
    assert Reply.objects.get().state == "sent"


@pytest.mark.parametrize(
    ("text", "mode", "enabled", "reason"),
    [
        (" ", "live", True, "Write something"),
        ("x" * 8001, "live", True, "8000 characters"),
        ("Hi", "shadow", True, "shadow mode"),
        ("Hi", "live", False, "switched off"),
    ],
    ids=["empty", "long", "shadow", "off"],
)
def test_an_answer_that_cannot_go_is_refused_with_the_reason(bot, dispatcher, text, mode, enabled, reason):
    message = send(bot, "hello")
    Conversation.objects.update(mode=mode)
    Bot.objects.update(enabled=enabled)
    assert reason in dispatcher.post(at(message, "answer"), {"text": text}).json()["error"]
    assert not Reply.objects.exists()


def test_a_dispatcher_mutes_and_unmutes_and_saving_the_page_changes_neither(bot, dispatcher):
    message = send(bot, "hello")
    dispatcher.post(at(message, "press/mute"))
    dispatcher.post(at(message, "change"), {"title": "Block 3", "mode": "live"})
    assert Conversation.objects.values_list("title", "muted").get() == ("Block 3", True)
    dispatcher.post(at(message, "press/unmute"))
    assert not Conversation.objects.get().muted


def test_read_only_staff_only_watch(bot):
    message, client = send(bot, "hello"), signed_in("read_only")
    page = client.get(at(message, "change")).text
    assert ("hello" in page, "gd-answer" in page, "press/mute" in page) == (True, False, False)
    for route in ("answer", "act/ticket", "press/mute"):
        assert client.post(at(message, route), {"text": "Hi", "message": message.pk}).status_code == 403
