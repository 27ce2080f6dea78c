import asyncio
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from bots.inbox.incoming import Incoming
from bots.models import Bot, Connection, Message
from bots.platforms import events
from bots.platforms.connections import link as links
from bots.platforms.connections.link import Link, LinkClosed
from bots.platforms.health import State, alert_of_outages, health_of

HELLO = {"conversation": "g1", "sender": "amy", "text": "hello"}


@pytest.fixture
def new_link(bot, monkeypatch):
    bot.platform, bot.credentials = "telegram", {"bot_token": "1:hush", "api_base": "http://127.0.0.1:9"}
    bot.save()
    monkeypatch.setattr(links, "WATCH_SECONDS", 3600)
    monkeypatch.setattr(links, "DATABASE_PAUSE_SECONDS", 0)
    loop, made = asyncio.new_event_loop(), []
    yield lambda: made.append(Link(bot, loop)) or made[-1]
    for link in made:
        link.release()
    loop.close()


def state():
    return health_of(Bot.objects.get()).state


def an_hour_passes():
    then = timezone.now() - timedelta(hours=1)
    Connection.objects.update(since=then, leased_until=then)


def test_a_lease_is_free_only_once_it_has_ended_and_its_old_holder_then_changes_nothing(new_link):
    first, second = new_link(), new_link()
    assert first.claim()
    first.up()
    assert (second.claim(), state()) == (False, State.CONNECTED)

    an_hour_passes()
    assert state() == State.DOWN
    assert second.claim()
    second.up()
    first.release()
    assert state() == State.CONNECTED


def test_an_outage_is_told_once_when_it_has_lasted_and_the_next_one_again(new_link, alerts):
    link = new_link()
    link.claim()
    for outages in (1, 2):
        link.up()
        link.down("refused 1:hush")
        alert_of_outages()
        assert len(alerts) == outages - 1
        an_hour_passes()
        alert_of_outages()
        alert_of_outages()
        assert len(alerts) == outages
    assert str(alerts[0].text) == "Bot desk is not connected, so it hears no reports. refused ***"


def test_a_bot_that_no_process_ever_dials_is_an_outage_too(new_link, alerts):
    alert_of_outages()
    an_hour_passes()
    alert_of_outages()
    assert len(alerts) == 1


def test_time_spent_switched_off_is_no_outage(new_link, alerts):
    alert_of_outages()
    an_hour_passes()
    for enabled in (False, True):
        Bot.objects.update(enabled=enabled)
        alert_of_outages()
    assert not alerts


def test_a_message_waits_for_the_database(new_link, monkeypatch):
    failures, accept = [OperationalError()] * 2, events.accept

    def flaky(**arguments):
        if failures:
            raise failures.pop()
        return accept(**arguments)

    monkeypatch.setattr(events, "accept", flaky)
    new_link().receive(Incoming(**HELLO))
    assert Message.objects.get().text == "hello"


def test_nothing_comes_in_under_a_secret_that_has_been_replaced(new_link):
    link = new_link()
    Bot.objects.update(credentials={})
    with pytest.raises(LinkClosed):
        link.receive(Incoming(**HELLO))
    assert not Message.objects.exists()


@pytest.mark.parametrize("ids", [{"conversation": ""}, {"sender": ""}, {"message_id": "9" * 256}])
def test_a_message_with_unusable_ids_is_dropped_with_a_word(new_link, ids):
    new_link().receive(Incoming(**HELLO | ids))
    assert not Message.objects.exists()
    assert "dropped" in Connection.objects.get().error
