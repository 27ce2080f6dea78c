"""SIGTERM, in the middle of a model call and of a send that may not be repeated."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fakes.orders import Receiver, running
from tests.fakes.platforms.onebot import OneBot
from tests.fakes.platforms.wecom import WeCom
from tests.support.pipeline import eventually
from tests.support.site import Site

pytestmark = pytest.mark.slow


class Gate:
    """Holds up a stand-in's method, until `open`."""

    def __init__(self, stand_in, method, *, when=lambda *_: True):
        self.reached, opened, go_on = threading.Event(), threading.Event(), getattr(stand_in, method)
        self.open = opened.set

        def held_up(*arguments):
            if when(*arguments):
                self.reached.set()
                opened.wait(120)
            return go_on(*arguments)

        setattr(stand_in, method, held_up)


@pytest.fixture
def crew():
    with running(Receiver()) as receiver:
        yield receiver


def add_busy_bot(site, model, crew):
    model.default = ["Hello"]
    target = {"kind": "webhook", "url": crew.url, "secret": crew.secret, "deduplicates": False}
    orders = {"enabled": True, "target": "crew", "hold_seconds": 0}
    site.apply(
        providers={"main": {"base_url": model.url, "model": "fake", "timeout_seconds": 600}},
        agents={"helper": {"provider": "main"}},
        order_targets={"crew": target},
        bots={"busy": {"platform": "api", "agent": "helper", "order": orders}},
    )


def start_a_reply(site, chat):
    site.apply(bots={chat.platform: {"platform": chat.platform, "credentials": chat.credentials()}})
    chat.attach(site.url, chat.platform)
    gate = Gate(chat, "hear", when=lambda socket, frame: "send_group_msg" in frame or "respond_msg" in frame)
    eventually(lambda: chat.is_connected, seconds=120)
    chat.say(chat.new_group(), "/time")
    assert gate.reached.wait(60)
    return gate


def test_serve_finishes_its_sends_and_leaves_a_model_call_to_the_next(tmp_path, model, crew):
    order = Gate(crew, "finish_request")
    with (
        Site(tmp_path, GROUPDESK_ORDER_SECONDS="120") as site,
        OneBot() as qq,
        ThreadPoolExecutor() as threads,
    ):
        site.open()
        add_busy_bot(site, model, crew)
        model.hold()
        waiting = threads.submit(site.send, "tell me a joke", bot="busy", mentioned=True, wait=80)
        site.send("3-201的灯坏了", bot="busy", conversation="g2")
        reply = start_a_reply(site, qq)
        assert order.reached.wait(60)
        model.wait_for(1)

        site.server.terminate()
        assert waiting.result()["status"] == "QUEUED"
        order.open()
        reply.open()
        assert site.server.wait(60) == 0
        left = site.python(
            "print(Order.objects.get().state, Reply.objects.get(conversation__bot__slug='onebot').state,"
            " Message.objects.get(state='queued').failures, Lane.objects.exclude(lease='').count())"
        )
        assert left == "sent sent 0 0"


def test_a_worker_finishes_its_send_and_another_takes_up_its_model_call(scaled_site, model, crew):
    site, order = scaled_site, Gate(crew, "finish_request")
    for worker in site.workers:
        worker.kill()
    first = site.start("worker")
    add_busy_bot(site, model, crew)
    with model.held():
        message = site.send("tell me a joke", bot="busy", mentioned=True, wait=0)
        model.wait_for(1, timeout=120)
        site.send("3-201的灯坏了", bot="busy", conversation="g2")
        assert order.reached.wait(60)

        first.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            first.wait(2)
        order.open()
        assert first.wait(60) == 0
        site.start("worker")
        model.wait_for(2, timeout=120)
        left = site.python("print(Order.objects.get().state, Message.objects.get(state='queued').failures)")
        assert left == "sent 0"
    assert site.api.get(f"messages/{message['id']}/?wait=60").json()["status"] == "REPLIED"


def test_connect_finishes_the_reply_that_it_is_sending(scaled_site):
    with WeCom() as wecom:
        process = scaled_site.start("connect")
        reply = start_a_reply(scaled_site, wecom)
        process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        reply.open()
        assert process.wait(60) == 0
    assert len(scaled_site.rows("replies", bot="wecom")) == 1
