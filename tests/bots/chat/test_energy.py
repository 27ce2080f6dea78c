from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection, transaction
from django.db.models import F, Sum
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agents.models import DailyUsage, Run
from bots import energy
from bots.chat.handler import ChatHandler
from bots.models import Conversation, EnergyChange, Lane
from bots.tasks import recover_energy
from tests.bots.chat.fixtures import configure, conversation, energy_log, said
from tests.support.pipeline import drain_without_pauses, receive, send


def let_pass(seconds):
    Conversation.objects.update(recovering_since=F("recovering_since") - timedelta(seconds=seconds))


@pytest.fixture
def drained(talker):
    send(configure(talker, energy_cost=100), "hello")
    return talker


def test_energy_is_as_of_now_before_any_tick(drained, api):
    let_pass(150)
    assert api.get("/api/v1/conversations/").json()["results"][0]["energy"] == 10


def test_a_late_or_doubled_tick_changes_nothing_and_no_part_of_an_interval_is_lost(drained):
    let_pass(150)
    recover_energy()
    recover_energy()
    let_pass(30)
    recover_energy()
    assert energy_log()[1:] == [("recovered", 10, 10), ("recovered", 5, 15)]


def test_it_stops_at_the_maximum_and_a_full_conversation_saves_up_no_time(drained):
    let_pass(86_400)
    recover_energy()
    recover_energy()
    send(drained, "again")
    assert energy_log()[1:] == [("recovered", 100, 100), ("spent", -100, 0)]
    assert conversation().energy == 0


def test_a_lowered_maximum_holds_at_once(talker):
    send(talker, "hello")
    configure(talker, energy_max=10)
    assert conversation().energy == 10
    send(talker, "hello")
    assert energy_log()[1:] == [("capped", -89, 10), ("spent", -1, 9)]


def test_staff_can_refill_it(drained):
    energy.refill(conversation=conversation())
    assert (conversation().energy, energy_log()[-1]) == (100, ("refilled", 100, 100))


def test_all_conversations_recover_in_a_few_queries(bot):
    since = timezone.now() - timedelta(seconds=61)
    Conversation.objects.bulk_create(
        Conversation(bot=bot, external_id=str(level), stored_energy=level, recovering_since=since)
        for level in range(100)
    )
    with CaptureQueriesContext(connection) as queries:
        recover_energy()
    assert len(queries) <= 7
    assert sorted(EnergyChange.objects.values_list("level", flat=True)) == [*range(5, 100), *[100] * 5]


@pytest.mark.parametrize(("crashes", "left", "replies"), [(2, 99, ["ok"]), (3, 100, [])])
def test_a_crash_never_spends_twice_and_a_parked_message_is_refunded(talker, crashes, left, replies):
    commit, failures = ChatHandler.commit, iter(range(crashes))

    def crashing(*arguments):
        if next(failures, None) is not None:
            raise RuntimeError
        return commit(*arguments)

    receive(talker, "hello")
    with mock.patch.object(ChatHandler, "commit", crashing):
        drain_without_pauses()
    assert (conversation().energy, said()) == (left, replies)
    assert EnergyChange.objects.filter(reason="spent").count() == 1
    assert [run.events.count() for run in Run.objects.all()] == [3, 3, 3]
    assert DailyUsage.objects.get().calls == 3


def test_a_worker_that_lost_its_lease_writes_its_trace_and_nothing_else(talker):
    read = ChatHandler.read

    def overtaken(*arguments):
        reading = read(*arguments)
        Lane.objects.update(lease="another's")
        return reading

    with mock.patch.object(ChatHandler, "read", overtaken):
        assert send(talker, "hello").status == "QUEUED"
    assert (Run.objects.get().exit, said()) == ("finished", [])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["spend", "refund", "tick", 20, 70, 400]), max_size=25))
def test_ticks_never_change_the_level_and_the_log_adds_up_to_it(bot, steps):
    configure(bot, energy_max=10, energy_cost=4, energy_recovery_rate=3)
    now = timezone.now()
    with transaction.atomic(), mock.patch("django.utils.timezone.now", side_effect=lambda: now):
        message = receive(bot)
        for step in steps:
            before = conversation().energy
            if step == "spend":
                message = receive(bot)
                assert energy.spend(conversation=conversation(), message=message) == (before >= 4)
            elif step == "refund":
                energy.refund(conversation=conversation(), message=message, reason=energy.Reason.SILENT)
            elif step == "tick":
                energy.recover()
                assert conversation().energy == before
            else:
                now += timedelta(seconds=step)
            assert 0 <= conversation().energy <= 10
        energy.recover()
        assert (
            10 + EnergyChange.objects.aggregate(all=Sum("amount", default=0))["all"] == conversation().energy
        )
        transaction.set_rollback(True)
