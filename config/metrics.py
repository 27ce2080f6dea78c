"""Figures for Prometheus, read from the database at each scrape.

So every process gives the whole site's, and a message pays nothing for them. Rows that retention deletes
are only ever gauges. The counters come from the daily usage, which it leaves alone.
"""

import shutil
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Avg, Count, Max, Min, Q, Sum
from django.utils import timezone
from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from agents.models import DailyUsage, Exit, Run
from bots.models import Bot, Delivery, Lane, Message, Queue, Reply
from bots.models.deliveries import GIVEN_UP
from bots.platforms import health
from tickets.models import Alert, Order

RECENT = timedelta(minutes=15)
OUTBOXES: dict[str, type[Reply | Order | Alert]] = {"reply": Reply, "order": Order, "alert": Alert}


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        now = timezone.now()
        yield from _messages(now)
        yield from _deliveries()
        yield from _model_runs(now)
        yield from _model_usage()
        yield _connections()
        free = shutil.disk_usage(settings.DATA_DIR).free
        yield _gauge("data_free_bytes", "Free space where the data folder is.", free)


def _messages(now: datetime) -> Iterator[Metric]:
    queued = Message.objects.filter(state=Message.State.QUEUED)
    backlog = dict.fromkeys(Queue, 0) | dict(queued.values_list("queue").annotate(Count("pk")))
    yield _gauges("messages_waiting", "Messages accepted and not yet handled.", backlog.items(), "queue")

    oldest = queued.aggregate(at=Min("received_at"))["at"]
    yield _gauge("oldest_waiting_message_seconds", "Since the oldest of them arrived.", _age(oldest, now))

    parked = Message.objects.filter(state=Message.State.PARKED).count()
    yield _gauge("messages_parked", "Messages that kept failing, and wait for staff.", parked)

    due = Lane.objects.filter(queue__in=Queue, lease="", due_at__lte=now).aggregate(at=Min("due_at"))["at"]
    yield _gauge("oldest_due_work_seconds", "How long due work has waited for a worker.", _age(due, now))


def _deliveries() -> Iterator[Metric]:
    state = Delivery.State
    waiting = Q(state__in=[state.PENDING, state.SENDING])
    given_up = Q(state__in=GIVEN_UP)
    counts = {
        kind: model.objects.filter(waiting | given_up).aggregate(
            waiting=Count("pk", filter=waiting),
            retrying=Count("pk", filter=waiting & Q(attempts__gt=0) & ~Q(error="")),
            failed=Count("pk", filter=given_up),
        )
        for kind, model in OUTBOXES.items()
    }
    for name, meaning in {
        "waiting": "Deliveries not yet sent, also those that are held on purpose.",
        "retrying": "Those of them whose last attempt failed.",
        "failed": "Deliveries that were given up or may not have arrived, and wait for staff.",
    }.items():
        rows = [(kind, each[name]) for kind, each in counts.items()]
        yield _gauges(f"deliveries_{name}", meaning, rows, "kind")


def _model_runs(now: datetime) -> Iterator[Metric]:
    runs = Run.objects.filter(started_at__gte=now - RECENT, provider__isnull=False)
    by_exit = runs.values_list("provider__name", "exit").annotate(Count("pk"))
    yield _gauges("recent_model_runs", "Runs begun in the last 15 minutes.", by_exit, "provider", "exit")

    # A run that was refused at once would make a provider look quick.
    called = runs.exclude(exit__in=[Exit.RUNNING, Exit.PROVIDER_PAUSED, Exit.CAP_SPENT])
    times = called.values_list("provider__name", "purpose").annotate(Avg("duration_ms"), Max("duration_ms"))
    rows = []
    for provider, purpose, mean, longest in times:
        rows += [(provider, purpose, "mean", mean / 1000), (provider, purpose, "max", longest / 1000)]
    meaning = "How long those that have ended took, with their tools."
    yield _gauges("recent_model_run_seconds", meaning, rows, "provider", "purpose", "stat")


def _model_usage() -> Iterator[Metric]:
    meanings = {"calls": "Model calls answered.", "tokens": "Their tokens.", "cost": "Their cost."}
    totals = DailyUsage.objects.values_list("provider__name").annotate(
        Sum("calls"), Sum("tokens"), Sum("cost")
    )
    for column, (name, meaning) in enumerate(meanings.items(), start=1):
        counter = CounterMetricFamily(f"groupdesk_model_{name}", meaning, labels=["provider"])
        for row in totals:
            counter.add_metric([row[0]], float(row[column]))
        yield counter


def _connections() -> Metric:
    rows = [
        (bot.slug, bot.platform, state == health.State.CONNECTED)
        for bot in Bot.objects.filter(enabled=True).select_related("connection")
        if (state := health.health_of(bot).state) != health.State.READY
    ]
    meaning = "1 if a bot that needs a connection has it; 0 if not, or if it lacks credentials."
    return _gauges("platform_connected", meaning, rows, "bot", "platform")


def _age(since: datetime | None, now: datetime) -> float:
    return max((now - since).total_seconds(), 0) if since else 0


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"groupdesk_{name}", meaning, value)


def _gauges(name: str, meaning: str, rows: Iterable[tuple[Any, ...]], *labels: str) -> Metric:
    """Each row has the values of the labels, and then the figure."""
    family = GaugeMetricFamily(f"groupdesk_{name}", meaning, labels=labels)
    for *values, figure in rows:
        family.add_metric([str(each) for each in values], figure)
    return family
