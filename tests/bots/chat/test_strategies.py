from datetime import timedelta

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.models import Run
from bots.chat.labels import person_label
from bots.chat.policy import set_muted
from bots.chat.signals import chat_finished
from bots.inbox.handlers import Handler, Outcome
from bots.lanes.drain import take_turn
from bots.models import Bot, Message, Queue, Reply
from tests.bots.chat.fixtures import configure, conversation, energy_log, said, turns
from tests.fakes.model import fails
from tests.support.pipeline import drain, receive, send


def test_a_bot_without_an_agent_does_not_chat(bot):
    assert send(bot, "hello", mentioned=True).status == "IGNORED"
    assert said() == []


def test_an_active_bot_answers_in_order_and_each_reply_knows_its_run(talker, model):
    model.script('```json\n["one", " ", "two"]\n```')
    message = send(talker, "hello")
    assert (message.status, said(message)) == ("REPLIED", ["one", "two"])
    run = Run.objects.get()
    assert (run.replies.count(), run.scope) == (2, "desk")
    assert energy_log() == [("spent", -1, 99)]


def test_an_answer_is_capped(talker, model):
    model.script(list("abcdef"))
    assert said(send(configure(talker, max_replies=2), "hello")) == ["a", "b"]


@pytest.mark.parametrize(
    ("answers", "reason", "alarming"),
    [
        ([[]], "silent", False),
        (["no array", '{"text": "hi"}'], "unreadable", True),
        ([[1], [["nested"]]], "unreadable", True),
        (["[" * 5000, "[" * 5000], "unreadable", True),
        ([fails(500)], "failed", True),
    ],
)
def test_no_answer_is_refunded_and_leaves_nothing_in_the_chat(
    talker, model, alerts, answers, reason, alarming
):
    model.script(*answers)
    message = send(talker, "hello", mentioned=True)
    assert (message.status, Reply.objects.count()) == ("IGNORED", 0)
    assert energy_log() == [("spent", -1, 99), (reason, 1, 100)]
    assert len({alert.key for alert in alerts}) == alarming


def test_a_dead_provider_stops_raising_alerts_once_it_is_paused(talker, model, alerts):
    model.default = fails(500)
    for _ in range(3):
        send(talker, "hello")
    assert any("paused" in str(alert.text) for alert in alerts)
    alerts.clear()
    send(talker, "hello")
    assert alerts == []


def test_a_passive_bot_answers_only_when_addressed_and_knows_what_came_before(talker, model):
    configure(talker, message_handler_type="passive", energy_max=0)
    assert send(talker, "the fair is on Friday", sender="bob", sender_name="Bob").status == "IGNORED"
    assert model.requests == []
    assert said(send(talker, "when is it?", mentioned=True)) == ["ok"]
    assert turns(model.requests[0]) == [
        ("user", "Bob: the fair is on Friday"),
        ("user", "amy [to you]: when is it?"),
    ]
    assert said(send(talker, "sure?", quoted_id=Reply.objects.get().external_id)) == ["ok"]
    assert said(send(talker, "hi", conversation="dm", is_direct=True)) == ["ok"]
    assert energy_log() == []


def test_the_strategy_can_be_switched_while_messages_wait(talker, model):
    receive(talker, "hello")
    configure(talker, message_handler_type="passive")
    drain()
    assert model.requests == []
    assert said(send(configure(talker, message_handler_type="active"), "hello")) == ["ok"]


def test_too_little_energy_keeps_even_an_at_from_the_model(talker, model):
    configure(talker, energy_max=3, energy_cost=2)
    send(talker, "one")
    message = send(talker, "two", mentioned=True)
    assert (len(model.requests), message.outcome["chat"], conversation().energy) == (1, "no_energy", 1)
    assert said(send(talker, "/time"))


def test_what_arrives_during_a_run_is_answered_together_for_one_price(talker, model):
    def while_thinking(request):
        receive(talker, "two", sender="bob")
        receive(talker, "three", sender="cat")
        while take_turn(Queue.DEFAULT):
            pass
        connections.close_all()
        return ["first"]

    model.script(while_thinking, ["second"])
    send(talker, "one")
    assert said() == ["first", "second"]
    assert "two" not in model.requests[0].last_text
    assert turns(model.requests[1]) == [
        ("user", "amy: one"),
        ("assistant", '["first"]'),
        ("user", "bob: two"),
        ("user", "cat: three"),
    ]
    assert conversation().energy == 98
    assert not Message.objects.filter(state="queued").exists()


def test_another_bot_is_heard_but_never_answered(talker, model):
    send(talker, "beep", sender="other", sender_is_bot=True, mentioned=True)
    assert model.requests == []
    send(talker, "who was that?")
    assert turns(model.requests[0])[0] == ("user", "other [bot] [to you]: beep")


def test_two_bots_in_one_group_keep_separate_histories(talker, model):
    second = Bot.objects.create(slug="second", platform="api", agent=talker.agent)
    send(talker, "for the first")
    send(second, "for the second")
    assert turns(model.requests[1]) == [("user", "amy: for the second")]


def test_it_stays_out_for_a_while_after_staff_speak_unless_addressed(talker, model):
    configure(talker, staff=["boss"])
    send(talker, "I'll look into it", sender="boss")
    assert send(talker, "thanks").outcome["chat"] == "staff_talking"
    assert (model.requests, energy_log()) == ([], [])
    assert said(send(talker, "and you?", mentioned=True)) == ["ok"]
    Message.objects.update(sent_at=timezone.now() - timedelta(seconds=301))
    assert said(send(talker, "anyone?")) == ["ok"]


def test_staff_commands_and_questions_to_the_bot_do_not_silence_it(talker):
    configure(talker, staff=["boss"])
    send(talker, "/time", sender="boss")
    send(talker, "are you there?", sender="boss", mentioned=True)
    assert said(send(talker, "hello")) == ["ok"]


@pytest.mark.parametrize(("interruption", "verdict"), [("I'm on it", "staff_talking"), ("/mute", "muted")])
def test_it_looks_again_just_before_sending(talker, model, interruption, verdict):
    def while_thinking(request):
        receive(talker, interruption, sender="boss")
        connections.close_all()
        return ["too late"]

    model.script(while_thinking)
    message = send(configure(talker, staff=["boss"]), "hello")
    assert (message.outcome["chat"], said(message)) == (verdict, [])
    assert energy_log() == [("spent", -1, 99), ("withdrawn", 1, 100)]


def test_a_stale_backlog_joins_the_history_without_being_answered(talker, model):
    send(talker, "anyone?", mentioned=True, sent_at=timezone.now() - timedelta(hours=1))
    assert (model.requests, energy_log()) == ([], [])
    fresh = send(talker, "morning", sender="bob")
    assert said(fresh) == ["ok"]
    assert "anyone?" in model.requests[0].text


def test_a_run_is_labelled_with_everyone_whose_words_it_holds(talker):
    configure(talker, message_handler_type="passive")
    send(talker, "psst", sender="bob")
    send(talker, "hello", mentioned=True)
    found = {
        sender: Run.objects.labelled(person_label(bot_id=talker.pk, sender_id=sender)).count()
        for sender in ("amy", "bob", "cat")
    }
    assert found == {"amy": 1, "bob": 1, "cat": 0}


def test_only_staff_may_have_documents_written(talker, model):
    configure(talker, staff=["boss"])
    send(talker, "note this", sender="amy [staff]", mentioned=True)
    send(talker, "note this", sender="boss", mentioned=True)
    assert ["write_document" in request.tool_names for request in model.requests] == [False, True]


class WantsAnswer(Handler):
    def commit(self, batch, reading):
        return Outcome(passes_on=True, wants=Message.Wants.ANSWER)


@pytest.mark.parametrize("verdict", ["answered", "silent", "failed", "no_energy", "muted", "stale"])
def test_the_end_of_a_chat_is_announced_whatever_came_of_it(talker, model, settings, verdict):
    settings.SENDER_HANDLERS = [f"{__name__}.WantsAnswer"]
    heard = []

    def listen(batch, replies, run, **_):
        heard.append((batch.last.text, len(replies), run is not None, connection.in_atomic_block))

    model.default = {"silent": [], "failed": fails()}.get(verdict, ["ok"])
    if verdict == "no_energy":
        configure(talker, energy_max=0)
    else:
        configure(talker, message_handler_type="passive")
    message = receive(talker, "fees?", sent_at=timezone.now() - timedelta(hours=verdict == "stale"))
    set_muted(conversation=conversation(), muted=verdict == "muted")
    chat_finished.connect(listen)
    try:
        drain()
    finally:
        chat_finished.disconnect(listen)
    message.refresh_from_db()
    assert message.outcome["chat"] == verdict
    assert heard == [("fees?", verdict == "answered", verdict in ("answered", "silent", "failed"), True)]


def test_an_answer_takes_the_same_queries_however_long_the_history(talker):
    configure(talker, message_handler_type="passive")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            send(talker, "hello there", mentioned=True)
        return len(captured)

    queries()
    short = queries()
    for number in range(60):
        send(talker, "chatter", sender=f"s{number}")
    assert queries() == short
