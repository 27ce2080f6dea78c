import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from agents.models import Exit, Run
from agents.usage import Usage, add_daily_usage
from bots.models import Bot, Connection, Lane, Message, Reply
from bots.tokens import issue_token
from config.metrics import SiteCollector
from config.models import Retention
from config.retention import apply_retention
from tests.support.pipeline import drain, receive, send
from tests.support.site import ROOT


def scrape(api):
    response = api.get("/metrics", headers={"Accept": "text/plain"})
    assert response.status_code == 200
    return {
        " ".join([sample.name.removeprefix("groupdesk_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_only_a_token_for_every_bot_may_scrape(bot, client):
    def status(token):
        return client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code

    assert client.get("/metrics").status_code == status("gd_wrong") == 401
    assert status(issue_token(name="one bot", bot=bot)[1]) == 403
    assert status(issue_token(name="every bot")[1]) == 200


def test_the_backlog_and_its_age_show_until_a_worker_comes(bot, api):
    first, _, parked = (receive(bot, "3-201的灯坏了", sender=name) for name in "abc")
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Message.objects.filter(pk=first.pk).update(received_at=an_hour_ago)
    Message.objects.filter(pk=parked.pk).update(state=Message.State.PARKED)
    Lane.objects.update(due_at=an_hour_ago)
    waiting = ["messages_waiting default", "oldest_waiting_message_seconds", "oldest_due_work_seconds"]

    figures = scrape(api)
    assert [figures[name] for name in waiting] == pytest.approx([2, 3600, 3600], rel=0.2)
    assert (figures["messages_waiting models"], figures["messages_parked"]) == (0, 1)
    drain()
    assert [scrape(api)[name] for name in waiting] == [0, 0, 0]


def test_deliveries_count_by_what_they_wait_for(bot, api):
    conversation = send(bot, "hello").conversation
    for state in Reply.State:
        Reply.objects.create(conversation=conversation, state=state)
    Reply.objects.create(conversation=conversation, attempts=2, error="It cannot be reached.")

    figures = scrape(api)
    assert [figures[f"deliveries_{name} reply"] for name in ("waiting", "retrying", "failed")] == [3, 1, 2]
    assert figures["deliveries_failed order"] == figures["deliveries_failed alert"] == 0


def test_model_time_is_of_recent_runs_and_the_counters_outlive_retention(api, provider):
    def run(exit, seconds, **age):
        started = timezone.now() - timedelta(**age)
        Run.objects.create(
            provider=provider, purpose="chat", exit=exit, duration_ms=seconds * 1000, started_at=started
        )
        add_daily_usage(provider=provider, usage=Usage(100, 10))

    run(Exit.FINISHED, 2)
    run(Exit.PROVIDER_ERROR, 6)
    run(Exit.PROVIDER_PAUSED, 0)
    run(Exit.FINISHED, 90, days=3)
    before = scrape(api)
    Retention.objects.create(trace_days=1)
    apply_retention()
    assert Run.objects.count() == 3

    for figures in (before, scrape(api)):
        assert [figures[f"recent_model_run_seconds main chat {stat}"] for stat in ("mean", "max")] == [4, 6]
        assert figures["recent_model_runs finished main"] == 1
        assert (figures["model_calls_total main"], figures["model_tokens_total main"]) == (4, 440)


def test_a_connection_is_up_only_while_its_holder_lives(api):
    for slug, minutes in {"alive": 5, "dead": -5}.items():
        bot = Bot.objects.create(slug=slug, platform="onebot", credentials={"access_token": "t"})
        until = timezone.now() + timedelta(minutes=minutes)
        Connection.objects.create(bot=bot, is_up=True, leased_until=until)
    Bot.objects.create(slug="off", platform="onebot", enabled=False)

    assert {name: value for name, value in scrape(api).items() if name.startswith("platform")} == {
        "platform_connected alive onebot": 1,
        "platform_connected dead onebot": 0,
    }


@pytest.mark.django_db
def test_a_scrape_reads_no_growing_table_whole():
    with CaptureQueriesContext(connection) as queries:
        list(SiteCollector().collect())
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")  # or it reads any small table whole
        explain = connection.ops.explain_query_prefix()
        plans = [row[-1] for query in queries for row in cursor.execute(f"{explain} {query['sql']}")]
    scanned = set(re.findall(r"(?:SCAN|Seq Scan on) (\w+)", "\n".join(plans)))
    assert len(plans) > 10
    assert scanned <= {"bots_bot", "agents_provider", "agents_dailyusage"}


def test_the_example_rules_and_the_manual_name_the_metrics_that_exist(api):
    served = set(re.findall(r"# TYPE (\w+)", api.get("/metrics").text))
    rules, manual = (
        set(re.findall(r"groupdesk_\w+", (ROOT / path).read_text()))
        for path in ("deploy/alerts.yaml", "docs/operators/monitoring.md")
    )
    assert rules < served == manual
