"""Downloads have threads of their own, and what an earlier version stored or started still works."""

from concurrent.futures import ThreadPoolExecutor

from celery import current_app

from bots.inbox.incoming import IncomingFile
from bots.lanes import wakeups
from bots.lanes.drain import take_turn
from bots.models import Lane, Message, Queue
from tests.fakes.photos import photo_host  # noqa: F401
from tests.support.pipeline import eventually, picture, receive


def test_the_threads_that_deliver_fetch_no_link(bot, photo_host):  # noqa: F811
    receive(bot, files=[IncomingFile(source=photo_host.serve(picture()))])

    assert not take_turn(Queue.NETWORK)
    assert take_turn(Queue.DOWNLOADS)
    assert len(photo_host.requests) == 1


def test_a_download_that_was_stored_for_the_network_queue_still_drains(bot):
    message = receive(bot, photos=[picture()])
    Lane.objects.update(queue="network")
    Message.objects.update(queue="network")

    assert take_turn("network")
    assert message.attachments.get().state == "stored"


def test_a_worker_for_the_three_celery_queues_is_called_for_every_kind_of_turn():
    with current_app.connection_for_read() as broker:
        inboxes = [broker.SimpleQueue(name, no_ack=True) for name in ("default", "network", "models")]
        for inbox in inboxes:
            inbox.clear()
        for queue in Queue:
            wakeups.wake(queue)
        calls = [inbox.get_nowait().payload[0][0] for inbox in inboxes for _ in range(inbox.qsize())]

    assert sorted(calls) == sorted(Queue)


def test_a_thread_that_stands_by_takes_one_call_for_its_queue_and_the_broker_the_rest(monkeypatch):
    monkeypatch.setattr(wakeups, "STAND_BY_SECONDS", 60)
    with current_app.connection_for_read() as broker, ThreadPoolExecutor() as pool:
        inbox = broker.SimpleQueue("models", no_ack=True)
        inbox.clear()
        called = pool.submit(wakeups.stand_by, Queue.MODELS)
        eventually(lambda: wakeups._standing_by[Queue.MODELS])

        wakeups.wake(Queue.VOICE)
        wakeups.wake(Queue.MODELS, in_seconds=5)
        assert (called.done(), inbox.qsize()) == (False, 2)
        wakeups.wake(Queue.MODELS)
        assert (called.result(), inbox.qsize()) == (True, 2)
        wakeups.wake(Queue.MODELS)
        assert inbox.qsize() == 3


def test_a_thread_that_has_given_up_standing_by_swallows_no_call(monkeypatch):
    monkeypatch.setattr(wakeups, "STAND_BY_SECONDS", 0)
    with current_app.connection_for_read() as broker:
        inbox = broker.SimpleQueue("models", no_ack=True)
        inbox.clear()

        assert not wakeups.stand_by(Queue.MODELS)
        wakeups.wake(Queue.MODELS)

        assert inbox.qsize() == 1
