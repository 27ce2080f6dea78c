import asyncio
from contextlib import closing

from django.db import OperationalError

from bots.models import Bot, Message
from bots.platforms.connections.calls import Calls
from bots.platforms.connections.link import Link
from bots.platforms.onebot.session import Session
from bots.platforms.payloads import Payload
from tests.fakes.platforms.base import Said
from tests.fakes.platforms.onebot import OneBot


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
