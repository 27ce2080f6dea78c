import asyncio
import json
from contextlib import closing
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from bots.models import Bot, Message
from bots.platforms.connections.calls import Calls
from bots.platforms.connections.link import Link
from bots.platforms.onebot.session import Session
from bots.platforms.payloads import Payload
from tests.fakes.platforms.base import Said
from tests.fakes.platforms.onebot import OneBot
from tests.support.pipeline import receive


def test_a_session_that_cannot_start_keeps_only_what_history_cannot_give(transactional_db, monkeypatch):
    def fail(*_, **__):
        raise OperationalError

    monkeypatch.setattr(Link, "claim", fail)
    with OneBot() as qq, closing(asyncio.new_event_loop()) as loop:
        bot = Bot.objects.create(slug="qq", platform="onebot", credentials=qq.credentials())
        session = Session(Link(bot, loop), Calls(print), self_id="")
        session.start()
        session.handle(Payload(qq.payload(Said("7", "after the gap"))))
        session.handle(Payload(qq.payload(Said("7", "in private", direct=True))))
        session.finish().result()
    assert [message.text for message in Message.objects.all()] == ["in private"]


def test_a_session_that_was_closed_before_it_came_up_hides_no_gap(transactional_db):
    with OneBot() as qq, closing(asyncio.new_event_loop()) as loop:
        bot = Bot.objects.create(slug="qq", platform="onebot", credentials=qq.credentials())
        link = Link(bot, loop)
        link.close()
        session = Session(link, Calls(print), self_id="")
        session.start()
        session.handle(Payload(qq.payload(Said("7", "after the gap"))))
        session.finish().result()
    assert not Message.objects.exists()


def test_history_is_asked_for_again_when_the_first_answer_is_missed(transactional_db):
    asked = []

    def answer(frame):
        asked.append(call := json.loads(frame))
        found = Payload({"status": "ok", "data": {"messages": [missed]}})
        calls.answer(call["echo"], found if len(asked) > 1 else None)

    with OneBot() as qq, closing(asyncio.new_event_loop()) as loop:
        bot = Bot.objects.create(slug="qq", platform="onebot", credentials=qq.credentials())
        earlier = timezone.now() - timedelta(minutes=1)
        missed = qq.payload(Said("7", "in the gap"))
        receive(bot, "before", conversation=str(missed["group_id"]), sent_at=earlier, conversation_title="A")
        session = Session(Link(bot, loop), calls := Calls(answer), self_id="")
        session.start().result()
        session.handle(Payload(qq.payload(Said("7", "after"))))
        session.finish().result()
    assert [each.text for each in Message.objects.order_by("id")] == ["before", "in the gap", "after"]
