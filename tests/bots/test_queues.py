"""Downloads have threads of their own, and what an earlier version stored or started still works."""

from celery import current_app

from bots.inbox.incoming import IncomingFile
from bots.lanes import wakeups
from bots.lanes.drain import take_turn
from bots.models import Lane, Message, Queue
from tests.fakes.photos import photo_host  # noqa: F401
from tests.support.pipeline import picture, receive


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
