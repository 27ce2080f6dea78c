"""Platforms that leave out, refuse or never answer what a connector can do without."""

import json
import threading

import pytest

from bots.conversations import open_topic
from bots.inbox.incoming import Incoming
from bots.models import Connection, Message, Reply
from bots.outbox.errors import UnknownOutcome
from bots.outbox.replies import say
from bots.platforms import events
from bots.platforms.base import platform_of
from bots.platforms.feishu import identity, stream
from tests.fakes.platforms import dingtalk, feishu
from tests.fakes.platforms.base import Said
from tests.support.pipeline import eventually, receive


def use(bot, chat, **credentials):
    bot.platform, bot.credentials = chat.platform, chat.credentials() | credentials
    bot.save()
    return platform_of(bot)


def test_a_feishu_callback_is_kept_and_answered_while_its_api_hangs(bot, client, monkeypatch):
    may_answer = threading.Event()
    with feishu.Feishu() as chat:
        answer = chat.answer
        monkeypatch.setattr(chat, "answer", lambda request: may_answer.wait(60) and answer(request))
        platform = use(bot, chat, verification_token=chat.secret)
        event = chat.payload(Said("oc_1", "/time", mention=True))
        assert client.post(f"/hooks/{bot.slug}/", event, "application/json").status_code == 200
        assert Message.objects.values_list("text", "mentioned").get() == ("/time", True)
        assert not Connection.objects.exists()  # so it did not wait for the call to fail

        may_answer.set()
        assert eventually(lambda: identity.own_id(platform)) == feishu.OWN_ID


def test_feishu_connects_before_its_bot_is_published(bot, monkeypatch):
    dialled, errors = [], []
    monkeypatch.setattr(stream, "listen", lambda link, **_: dialled.append(link))
    monkeypatch.setattr(identity, "note_error", lambda platform, error: errors.append(error))
    with feishu.Feishu() as chat:
        monkeypatch.setattr(chat, "_api", lambda *_: (400, {"code": 11205, "msg": "app do not have bot"}))
        use(bot, chat).listen("link")
        assert dialled == ["link"]
        assert "11205" in eventually(lambda: errors)[0]


def test_dingtalk_does_not_send_again_by_its_api_after_an_answer_that_says_nothing(bot, monkeypatch):
    with dingtalk.DingTalk() as chat:
        platform = use(bot, chat)
        monkeypatch.setattr(chat, "_by_session", lambda *_: (200, {"success": True}))
        address = {"webhook": f"{chat.url}/robot/sendBySession?session=s", "expires": 4e12}
        message = receive(bot, "hi", return_address=json.dumps(address))
        with pytest.raises(UnknownOutcome):
            platform.send(say(conversation=message.conversation, message=message, text="once"))
        assert not chat.posts


@pytest.mark.parametrize("place", [{"topic": "thread-1"}, {"quoted_id": "post-1"}, {"quoted_text": "Where?"}])
def test_an_answer_that_overtakes_the_record_of_its_question_stays_in_the_topic(bot, monkeypatch, place):
    conversation = receive(bot, "hi").conversation
    topic = open_topic(conversation=conversation)
    question = say(conversation=conversation, text="Where?", topic=topic, state=Reply.State.SENDING)

    def record(_seconds):
        Reply.objects.filter(pk=question.pk).update(state=Reply.State.SENT, external_id="post-1")
        conversation.topics.update(external_id="thread-1")

    monkeypatch.setattr(events, "sleep", record)
    monkeypatch.setattr(events, "RECORDING_SECONDS", 60)
    answer = Incoming(conversation=conversation.external_id, sender="amy", text="3-201", **place)
    events.receive(platform=platform_of(bot), incoming=answer)
    assert Message.objects.get(text="3-201").topic == topic
