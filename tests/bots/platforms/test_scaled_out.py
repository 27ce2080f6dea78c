"""Workers write the replies, and other processes hold the sockets."""

import signal

from tests.fakes.platforms.onebot import OneBot
from tests.fakes.platforms.wecom import WeCom
from tests.support.pipeline import eventually


def add_bot(site, chat):
    site.apply(bots={chat.platform: {"platform": chat.platform, "credentials": chat.credentials()}})
    chat.attach(site.url, chat.platform)


def is_answered(chat):
    eventually(lambda: chat.is_connected, seconds=120)
    group = chat.new_group()
    chat.say(group, "/time")
    return len(eventually(lambda: chat.posts_in(group), seconds=120)) == 1


def test_a_workers_reply_leaves_by_the_socket_that_serve_holds(scaled_site):
    with OneBot() as chat:
        add_bot(scaled_site, chat)
        assert is_answered(chat)


def test_one_connect_process_holds_a_bot_and_the_next_takes_over_however_it_ends(scaled_site):
    with WeCom() as chat:
        add_bot(scaled_site, chat)
        holder = scaled_site.start("connect")
        for subscriptions, ending in enumerate([signal.SIGKILL, signal.SIGTERM], start=1):
            assert is_answered(chat)
            standby = scaled_site.start("connect")
            eventually(lambda: scaled_site.log.count("Holding") > subscriptions, seconds=120)  # noqa: B023
            assert is_answered(chat)
            assert chat.subscriptions == subscriptions

            holder.send_signal(ending)
            assert holder.wait(60) == (0 if ending == signal.SIGTERM else -ending)
            eventually(lambda: chat.subscriptions > subscriptions)  # noqa: B023
            holder = standby
        assert is_answered(chat)
        assert (chat.subscriptions, len(chat.sockets)) == (3, 1)
    assert "Traceback" not in scaled_site.log
