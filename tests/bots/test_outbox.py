from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F, QuerySet
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots.conversations import open_topic
from bots.lanes.drain import take_turn
from bots.lanes.sweep import sweep
from bots.models import Lane, Message, Reply
from bots.outbox.errors import PermanentError, TemporaryError, UnknownOutcome
from bots.outbox.replies import ReplyOutbox, say, send_reply_again, withdraw
from bots.platforms.base import Platform, Sent
from tests.support.pipeline import drain, picture, receive, send


class Scripted(Platform):
    label = "Scripted"

    def send(self, reply):
        assert not connection.in_atomic_block
        Scripted.calls.append((reply.text, reply.key))
        if Scripted.failures:
            raise Scripted.failures.pop(0)
        return Sent(message_id=f"m{reply.pk}", topic_id="their-topic")


@pytest.fixture
def group(bot, settings, use_handlers):
    use_handlers()
    settings.PLATFORMS = {**settings.PLATFORMS, "scripted": f"{__name__}.Scripted"}
    Scripted.calls, Scripted.failures, Scripted.deduplicates = [], [], False
    bot.platform, bot.settle_seconds = "scripted", 30
    bot.save()
    return send(bot, "hello").conversation


def sent():
    return [text for text, _ in Scripted.calls]


def pass_time(seconds):
    """Move all that is stored into the past, and do the work that has come due."""
    ago = timedelta(seconds=seconds)
    Reply.objects.update(held_until=F("held_until") - ago, next_attempt_at=F("next_attempt_at") - ago)
    Message.objects.update(received_at=F("received_at") - ago)
    Lane.objects.update(due_at=F("due_at") - ago, leased_until=F("leased_until") - ago)
    sweep()
    drain()


def pause_of(reply):
    reply.refresh_from_db()
    return (reply.next_attempt_at - timezone.now()).total_seconds()


def test_a_reply_that_fails_for_now_is_retried_under_its_key_and_nothing_overtakes_it(group):
    Scripted.failures = [TemporaryError("busy"), TemporaryError("busy")]
    first, _ = say(conversation=group, text="a"), say(conversation=group, text="b")
    drain()
    pass_time(2)
    pass_time(4)
    assert sent() == ["a", "a", "a", "b"]
    assert {key for text, key in Scripted.calls if text == "a"} == {first.key}
    assert not Lane.objects.exists()


@pytest.mark.parametrize(
    ("attempts", "retry_after", "pause"), [(6, None, 128), (30, None, 600), (0, 900, 900)]
)
def test_pauses_double_up_to_ten_minutes_unless_the_receiver_names_one(group, attempts, retry_after, pause):
    Scripted.failures = [TemporaryError("busy", retry_after=retry_after)]
    reply = say(conversation=group, text="a", attempts=attempts)
    drain()
    assert pause / 2 < pause_of(reply) <= pause


def test_after_a_day_a_reply_is_given_up_and_staff_are_told(group, alerts):
    Scripted.failures = [TemporaryError("busy")] * 2
    say(conversation=group, text="a")
    drain()
    pass_time(25 * 3600)
    assert Reply.objects.get().state == "failed"
    assert "busy" in str(alerts[0].text)


@pytest.mark.parametrize(
    ("failure", "state"),
    [(PermanentError("muted"), "failed"), (UnknownOutcome("timed out"), "unknown"), (KeyError(), "unknown")],
)
def test_what_cannot_safely_be_retried_is_shown_and_the_lane_moves_on(group, alerts, failure, state):
    Scripted.failures = [failure]
    reply, _ = say(conversation=group, text="a"), say(conversation=group, text="b")
    drain()
    pass_time(600)
    reply.refresh_from_db()
    assert (sent(), reply.state, len(alerts)) == (["a", "b"], state, 1)

    assert send_reply_again(reply=reply)
    drain()
    assert not send_reply_again(reply=reply)
    drain()
    assert sent() == ["a", "b", "a"]


@pytest.mark.parametrize(("deduplicates", "calls", "state"), [(True, 2, "sent"), (False, 1, "unknown")])
def test_a_crash_while_sending_is_repeated_only_where_the_receiver_deduplicates(
    group, deduplicates, calls, state
):
    Scripted.deduplicates, Scripted.failures = deduplicates, [SystemExit()]
    say(conversation=group, text="a")
    with pytest.raises(SystemExit):
        take_turn("network")
    assert Reply.objects.get().state == "sending"
    pass_time(60)
    pass_time(60)
    assert (len(sent()), Reply.objects.get().state) == (calls, state)


def test_a_settling_reply_waits_until_its_sender_is_quiet_and_blocks_nothing(group):
    say(conversation=group, text="where?", message=Message.objects.get(), settles=True)
    say(conversation=group, text="chat")
    pass_time(20)
    send(group.bot, "more")
    pass_time(20)
    assert sent() == ["chat"]
    send(group.bot, "a neighbour", sender="bob")
    pass_time(11)
    assert sent() == ["chat", "where?"]


def test_a_settling_reply_waits_while_its_sender_has_unread_messages(group):
    say(conversation=group, text="where?", message=Message.objects.get(), settles=True)
    unread = receive(group.bot, "in 3-201", photos=[picture()])
    Lane.objects.filter(key=unread.lane).update(due_at=timezone.now() + timedelta(seconds=200))
    pass_time(100)
    assert sent() == []
    pass_time(101)
    pass_time(1)
    assert sent() == ["where?"]


def test_a_newer_reply_replaces_an_unsent_one_on_the_same_subject_only(group):
    settling = {"conversation": group, "message": Message.objects.get(), "settles": True}
    say(text="where?", subject="report:1", **settling)
    say(text="other", subject="report:2", **settling)
    say(text="saved", subject="report:1", **settling)
    pass_time(31)
    assert sent() == ["other", "saved"]


@pytest.mark.parametrize(
    ("erase", "left"), [(lambda rows: rows.update(text=""), [""]), (QuerySet.delete, [])]
)
def test_a_reply_that_is_erased_while_it_is_sent_stays_erased(group, monkeypatch, erase, left):
    monkeypatch.setattr(Scripted, "send", lambda *_: erase(Reply.objects.all()) and Sent())
    say(conversation=group, text="her words")
    drain()
    assert [reply.text for reply in Reply.objects.all()] == left
    assert not Lane.objects.exists()


def test_a_reply_that_is_withdrawn_at_the_last_instant_is_not_sent(group, monkeypatch):
    monkeypatch.setattr(ReplyOutbox, "hold", lambda *_: withdraw(conversation=group, subject="s") and None)
    say(conversation=group, text="a", subject="s")
    drain()
    assert (sent(), Reply.objects.get().state) == ([], "replaced")


def test_in_shadow_mode_a_reply_is_kept_and_not_sent(group):
    group.mode = "shadow"
    say(conversation=group, text="a")
    drain()
    assert (sent(), Reply.objects.get().state) == ([], "withheld")


def test_delivery_fills_in_the_platforms_topic_id_and_later_messages_find_it(group):
    topic = open_topic(conversation=group)
    say(conversation=group, text="a", topic=topic)
    drain()
    assert receive(group.bot, "b", topic="their-topic").topic == topic


def test_an_answer_in_a_thread_finds_its_topic_though_the_opening_reply_was_never_confirmed(group):
    Scripted.failures = [UnknownOutcome("timed out")]
    topic = open_topic(conversation=group)
    say(conversation=group, text="a", topic=topic, message=receive(group.bot, "/ask", message_id="root"))
    drain()
    assert receive(group.bot, "b", topic="their-topic", quoted_id="root").topic == topic
    assert receive(group.bot, "c", topic="their-topic").topic == topic


def test_withdrawing_locks_the_lane_before_its_reply_as_a_claim_does_so_the_two_cannot_deadlock(group):
    say(conversation=group, text="where?", subject="question")
    with CaptureQueriesContext(connection) as queries:
        assert withdraw(conversation=group, subject="question") == 1
    written = [each["sql"].split()[1].strip('"') for each in queries if each["sql"].startswith("UPDATE")]
    assert written == ["bots_lane", "bots_reply"]
