import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, connections
from django.utils import timezone

from bots.inbox.failures import retry_parked
from bots.lanes import drain as draining
from bots.lanes import leases, outages
from bots.lanes import sweep as sweeping
from bots.lanes.drain import take_turn
from bots.lanes.leases import Due
from bots.lanes.renewal import renew_held
from bots.lanes.sweep import sweep
from bots.models import Lane, Message, Reply
from tests.bots.handlers import Echo
from tests.support.pipeline import drain, drain_without_pauses, picture, receive, send


@pytest.fixture(autouse=True)
def echo(use_handlers):
    use_handlers("Echo")
    yield
    Echo.during_read = None


def answers():
    return list(Reply.objects.order_by("id").values_list("text", flat=True))


def end_leases():
    Lane.objects.exclude(lease="").update(leased_until=timezone.now() - timedelta(seconds=1))


def once(action):
    def during_read(batch):
        Echo.during_read = None
        action()

    Echo.during_read = during_read


def test_a_senders_messages_are_handled_in_order_and_leave_no_lane_behind(bot):
    for text in "abc":
        receive(bot, text)
    drain()
    assert answers() == ["a", "b", "c"]
    assert not Lane.objects.exists()


def test_a_flooding_sender_takes_turns_with_the_others(bot):
    for number in range(5):
        receive(bot, f"flood{number}", sender="flood")
    receive(bot, "me", sender="bob")
    drain()
    assert answers()[:2] == ["flood0", "me"]


def test_a_leased_lane_holds_up_only_its_own_sender(bot):
    receive(bot, "first")
    assert leases.claim("default")
    receive(bot, "second")
    receive(bot, "other", sender="bob")
    drain()
    assert answers() == ["other"]


def test_a_message_that_arrives_during_a_turn_is_not_stranded(bot):
    once(lambda: receive(bot, "late"))
    send(bot, "early")
    assert answers() == ["early", "late"]


def test_reading_holds_no_transaction(bot):
    seen = []
    once(lambda: seen.append(connection.in_atomic_block))
    send(bot, "a")
    assert seen == [False]


def test_a_turn_that_waits_on_a_model_holds_no_pooled_connection(bot, use_handlers):
    use_handlers("SlowEcho")
    held = []
    once(lambda: held.append(connection.vendor == "postgresql" and connection.connection is not None))
    send(bot, "a")
    assert held == [False]


def test_what_piles_up_during_a_model_call_is_read_together_and_shares_a_result(bot, use_handlers):
    use_handlers("SlowEcho")
    once(lambda: [receive(bot, "b"), receive(bot, "c")])
    send(bot, "a")
    assert answers() == ["a", "b+c"]
    assert Message.objects.get(text="b").outcome == Message.objects.get(text="c").outcome


def test_model_work_is_not_taken_by_the_quick_threads(bot, use_handlers):
    use_handlers("SlowEcho")
    receive(bot, "a")
    assert not take_turn("default")
    assert take_turn("models")


def test_what_the_senders_handler_leaves_is_answered_together_in_the_conversation(bot, use_handlers):
    use_handlers("Echo", "Chat")
    receive(bot, "pass1")
    receive(bot, "pass2", sender="bob")
    receive(bot, "pass3", topic="t1")
    while take_turn("default"):
        pass
    drain()
    assert answers() == ["chat: pass1+pass2", "chat: pass3"]
    assert Reply.objects.get(text="chat: pass3").topic.key == "t1"


def test_groups_take_turns_however_many_of_their_senders_wait(bot, use_handlers):
    use_handlers("Echo")
    drain()
    for group, senders in {"a": 4, "b": 3, "c": 1}.items():
        for number in range(senders):
            receive(bot, f"{group}{number}", conversation=group, sender=f"u{number}")
    drain()
    handled = list(Reply.objects.order_by("id").values_list("text", flat=True))
    assert handled == ["a0", "b0", "c0", "a1", "b1", "a2", "b2", "a3"]


def test_a_message_that_nobody_takes_is_ignored(bot, use_handlers):
    use_handlers()
    assert receive(bot, "hello").status == "IGNORED"
    assert not Lane.objects.exists()


def test_a_message_skips_its_senders_lane_only_if_it_overtakes_nothing_there(bot, use_handlers):
    use_handlers(None, "Chat")
    assert receive(bot, "a").lane.startswith("conversation:")
    receive(bot, "b", photos=[picture()])
    assert receive(bot, "c").lane.startswith("sender:")


def test_the_sweep_takes_a_lane_back_from_a_dead_worker_but_not_from_a_live_one(bot):
    receive(bot, "a")
    receive(bot, "b")
    assert leases.claim("default")
    sweep()
    drain()
    assert answers() == []
    end_leases()
    sweep()
    drain()
    assert answers() == ["a", "b"]


def test_a_worker_that_lost_its_lease_writes_nothing(bot):
    once(lambda: (end_leases(), sweep(), drain()))
    assert send(bot, "a").status == "REPLIED"
    assert answers() == ["a"]


def test_a_lease_is_renewed_during_slow_work(bot):
    failures = []
    once(lambda: (end_leases(), renew_held(), sweep(), failures.append(Message.objects.get().failures)))
    send(bot, "a")
    assert failures == [0]
    assert answers() == ["a"]


def test_a_message_that_fails_three_times_is_parked_and_its_lane_moves_on(bot, alerts):
    poison = receive(bot, "poison")
    receive(bot, "next")
    drain_without_pauses()
    poison.refresh_from_db()
    assert (poison.status, poison.failures, poison.error) == ("FAILED", 3, "RuntimeError")
    assert answers() == ["next"]
    assert [str(alert.text) for alert in alerts] == [
        f"Message {poison.pk} could not be handled: RuntimeError"
    ]


def test_a_failed_batch_is_retried_singly(bot, use_handlers):
    use_handlers("SlowEcho")
    for text in ("a", "poison", "b"):
        receive(bot, text)
    drain_without_pauses()
    assert answers() == ["a", "b"]
    assert Message.objects.get(state="parked").text == "poison"


def test_a_message_that_kills_three_workers_is_parked(bot):
    receive(bot, "a")
    for _ in range(3):
        assert leases.claim("default")
        end_leases()
        sweep()
    assert Message.objects.get().state == "parked"
    assert not Lane.objects.exists()


def test_a_parked_message_can_be_retried_once(bot):
    receive(bot, "poison")
    drain_without_pauses()
    Message.objects.update(text="mended")
    parked = Message.objects.get()
    assert retry_parked(message=parked)
    drain()
    assert not retry_parked(message=parked)
    drain()
    assert answers() == ["mended"]


def test_a_database_failure_does_not_count_against_the_message(bot):
    def fail(batch):
        raise OperationalError

    Echo.during_read = fail
    receive(bot, "a")
    drain_without_pauses()
    Echo.during_read = None
    drain_without_pauses()
    assert answers() == ["a"]


def test_a_handler_can_wait_without_failing_or_writing(bot):
    message = send(bot, "later")
    assert (message.status, message.failures, answers()) == ("QUEUED", 0, [])
    assert Lane.objects.get().due_at > timezone.now()


def test_a_lane_that_no_worker_knows_blocks_no_other(bot):
    leases.schedule("gone:1", Due("default", timezone.now()))
    assert send(bot, "a").status == "REPLIED"


def test_a_call_that_finds_every_thread_at_work_is_made_up_for_however_often(settings, monkeypatch):
    settings.LANE_THREADS = {"default": 1}
    looks = []

    def find_nothing(queue):
        looks.append(queue)
        if len(looks) < 2000:
            draining.drain(queue)
        return False

    monkeypatch.setattr(draining, "take_turn", find_nothing)
    draining.drain("default")
    assert len(looks) == 2000


def test_threads_that_race_handle_each_message_once_and_in_order(bot):
    senders, count = ["amy", "bob", "cat"], 15
    written = threading.Event()

    def write(sender):
        for number in range(count):
            for _ in range(2):
                receive(bot, f"{sender} {number}", sender=sender, message_id=f"{sender}{number}")
        connections.close_all()

    def work():
        while not written.wait(0.005) or Lane.objects.exists():
            drain()
        connections.close_all()

    with ThreadPoolExecutor(7) as pool:
        workers = [pool.submit(work) for _ in range(4)]
        try:
            list(pool.map(write, senders))
        finally:
            written.set()
        for worker in workers:
            worker.result()

    for sender in senders:
        assert [text for text in answers() if sender in text] == [f"{sender} {n}" for n in range(count)]


def test_a_lane_whose_worker_cannot_start_stands_in_front_of_no_other(bot, settings):
    settings.SENDER_HANDLERS = ["tests.bots.handlers.Echo"]
    Lane.objects.create(key="unheard-of:1", queue="default", due_at=timezone.now() - timedelta(minutes=1))
    assert send(bot, "hello").status == "REPLIED"
    broken = Lane.objects.get()
    assert (broken.key, broken.lease) == ("unheard-of:1", "")
    assert broken.due_at > timezone.now()


def test_a_turn_that_outlasts_an_outage_of_the_database_is_not_taken_for_dead(bot, monkeypatch):
    monkeypatch.setattr(sweeping, "_patient_until", 0)
    outage, failures = ExitStack(), []

    def refuse(*_):
        raise OperationalError

    def go_down():
        end_leases()
        outage.enter_context(connection.execute_wrapper(refuse))

    def come_back(seconds):
        with outage, pytest.raises(OperationalError):
            sweep()
        sweep()
        failures.append(Message.objects.get().failures)

    once(go_down)
    monkeypatch.setattr(outages, "sleep", come_back)
    send(bot, "a")
    drain_without_pauses()
    assert (failures, answers()) == ([0], ["a"])
