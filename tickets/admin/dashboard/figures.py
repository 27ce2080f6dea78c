"""The dashboard's numbers. Each carries the address of its rows."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from statistics import median
from typing import Any

from django.db.models import Case, Count, FloatField, Func, OuterRef, Q, Subquery, Sum, TextField, Value, When
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from agents.models import DailyUsage, Run
from bots.models import Message
from bots.roles.limits import may, visible_to
from common.admin import list_url
from tickets.admin.bot_choice import BotChoice
from tickets.admin.periods import midnight
from tickets.admin.review.corrections import READ_FIELDS, corrections
from tickets.admin.review.filters import field_label
from tickets.admin.review.views import stuck
from tickets.models import Order, Ticket
from tickets.models.categories import category_label
from tickets.models.places import LEAVES
from tickets.models.tickets import PENDING

MOST_BARS = 8
REAL = (*PENDING, Ticket.Status.RESOLVED.value)
VOID = [status for status in Ticket.Status if status not in REAL]  # a duplicate, a mistake, or withdrawn


@dataclass(frozen=True)
class Figure:
    label: str
    value: Any
    url: str
    detail: str = ""
    percent: int = 0  # of the largest in its chart


class SecondsBetween(Func):
    """Django subtracts times on SQLite through a Python function, a row at a time."""

    output_field = FloatField()
    template = "EXTRACT(EPOCH FROM %(expressions)s)::float"
    arg_joiner = " - "

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template, joiner = "round((julianday(%(expressions)s)) * 86400, 3)", ") - julianday("
        return self.as_sql(compiler, connection, template=template, arg_joiner=joiner, **extra)


def scaled(figures: list[Figure]) -> list[Figure]:
    most = max((figure.value for figure in figures), default=0) or 1
    return [replace(figure, percent=round(100 * figure.value / most)) for figure in figures]


class Figures:
    """Of the tickets reported in the last `days` days. The backlog is of all tickets, now."""

    def __init__(self, user: Any, choice: BotChoice, *, days: int) -> None:
        self.user, self.choice = user, choice
        self.dates = [timezone.localdate() - timedelta(days=back) for back in reversed(range(days))]
        self.since = midnight(self.dates[0])
        self.recent = self.choice.tickets.filter(opened_at__gte=self.since)

    def link(self, **query: Any) -> str:
        return list_url(Ticket, **{"opened_at__gte": self.since.isoformat(), **self.choice.query, **query})

    @cached_property
    def _seconds(self) -> list[tuple[float, float | None, float | None]]:
        """For each ticket: from the period's start to its report, and from then to each outcome."""
        return list(
            self.recent.values_list(
                SecondsBetween("opened_at", Value(self.since)),
                SecondsBetween("approved_at", "opened_at"),
                SecondsBetween("resolved_at", "opened_at"),
            )
        )

    @cached_property
    def by_day(self) -> list[Figure]:
        spans = [(midnight(day), midnight(day + timedelta(days=1))) for day in self.dates]
        ends = [end.timestamp() - self.since.timestamp() for _start, end in spans]
        counts = Counter(bisect(ends, reported) for reported, *_waits in self._seconds)
        figures = []
        for index, (start, end) in enumerate(spans):
            link = self.link(opened_at__gte=start.isoformat(), opened_at__lt=end.isoformat())
            figures.append(Figure(date_format(start, "MONTH_DAY_FORMAT"), counts[index], link))
        return scaled(figures)

    @cached_property
    def reported(self) -> Figure:
        return Figure(_("Tickets reported"), sum(day.value for day in self.by_day), self.link())

    def overdue(self) -> Figure:
        link = list_url(Ticket, show="late", **self.choice.query)
        return Figure(_("Overdue now"), self.choice.tickets.overdue().count(), link)

    def times(self) -> list[Figure]:
        return [
            self._median(_("Time to approve"), "approved_at", [row[1] for row in self._seconds]),
            self._median(_("Time to resolve"), "resolved_at", [row[2] for row in self._seconds]),
        ]

    def _median(self, label: str, column: str, seconds: list[float | None]) -> Figure:
        waits = [wait for wait in seconds if wait is not None]
        link, detail = self.link(**{f"{column}__isnull": False}), _("Median of %(count)d")
        return Figure(label, median(waits) if waits else None, link, detail % {"count": len(waits)})

    @cached_property
    def _kinds(self) -> list[tuple[int, str, str, int]]:
        columns = ("conversation__bot", "building", "category")
        return list(self.recent.values_list(*columns).annotate(count=Count("*")).order_by())

    def by_category(self) -> list[Figure]:
        rows = _largest((category, count) for *_where, category, count in self._kinds)
        return scaled([Figure(category_label(name), count, self.link(category=name)) for name, count in rows])

    def by_building(self) -> list[Figure]:
        rows = _largest(((bot, building), count) for bot, building, _kind, count in self._kinds if building)
        figures = []
        for (bot, name), count in rows:
            link = self.link(bot=bot, building=name)
            figures.append(Figure(building_label(name), count, link, self.choice.names.get(bot, "")))
        return scaled(figures)

    def repeats(self) -> list[Figure]:
        repairs = self.recent.filter(intent=Ticket.Kind.REPAIR).exclude(location="")
        listed = Q(place__kind__in=LEAVES)  # then however it was written
        real = repairs.exclude(status__in=VOID).annotate(
            where=Case(When(listed, then="place__path"), default="location", output_field=TextField()),
            listed=Case(When(listed, then="place")),
        )
        columns = ("conversation__bot", "where", "listed", "category")
        counted = real.values_list(*columns).annotate(count=Count("*")).filter(count__gt=1)
        same = {"status__in": ",".join(REAL), "intent__exact": Ticket.Kind.REPAIR.value}
        figures = []
        for bot, place, pk, category, count in counted.order_by("-count", *columns)[:MOST_BARS]:
            where = {"place": pk} if pk else {"location": place}
            link = self.link(bot=bot, category=category, **same, **where)
            figures.append(Figure(place, count, link, category_label(category)))
        return scaled(figures)

    @cached_property
    def corrected(self) -> list[Figure]:
        """The first is for any field."""
        tests = {"any": Q(), **{name: Q(changes__has_key=name) for name in READ_FIELDS}}
        edits = corrections().filter(at__gte=self.since)
        # Given EXISTS, PostgreSQL would start at the period's tickets, which are many times more.
        its_ticket = Subquery(self.recent.filter(pk=OuterRef("ticket")).values("pk"))
        edits = edits.alias(its_ticket=its_ticket).filter(its_ticket__isnull=False)
        counts = edits.aggregate(
            **{name: Count("ticket", distinct=True, filter=test) for name, test in tests.items()}
        )
        labels = {"any": _("Any field"), **{name: field_label(name) for name in READ_FIELDS}}
        return scaled([Figure(labels[name], counts[name], self.link(corrected=name)) for name in counts])

    def backlog(self) -> list[Figure]:
        pending = self.choice.tickets.pending()
        counts = dict(pending.values_list("status").annotate(count=Count("*")).order_by())
        figures = []
        for status in Ticket.Status:
            if status in PENDING:
                link = list_url(Ticket, status__exact=status.value, **self.choice.query)
                figures.append(Figure(str(status.label), counts.get(status, 0), link))
        return scaled(figures)

    def pipeline(self) -> list[Figure]:
        queued = visible_to(self.user, Message.objects.filter(state=Message.State.QUEUED))
        failed = visible_to(self.user, Order.objects.undelivered())
        return [
            Figure(
                _("Messages waiting to be read"), queued.count(), list_url(Message, state__exact="queued")
            ),
            Figure(_("Orders that did not arrive"), failed.count(), list_url(Order, delivery="undelivered")),
            *(Figure(*each) for each in stuck(self.user)),
        ]

    def usage(self) -> dict[str, Any]:
        """The daily totals outlast deleted traces, but do not say which bot spent them."""
        only = self.choice.only
        if only is None and may(self.user, "view", DailyUsage):
            days = DailyUsage.objects.filter(day__gte=self.dates[0])
            totals = days.aggregate(calls=Sum("calls"), tokens=Sum("tokens"), cost=Sum("cost"))
            return totals | {"url": list_url(DailyUsage, day__gte=self.dates[0])}
        scope = {"scope": only.slug} if only else {}
        runs = visible_to(self.user, Run.objects.filter(started_at__gte=self.since, **scope))
        tokens = Sum("prompt_tokens") + Sum("completion_tokens")
        totals = runs.aggregate(calls=Sum("steps"), tokens=tokens, cost=Sum("cost"))
        return totals | {"url": list_url(Run, started_at__gte=self.since.isoformat(), **scope)}


def _largest(counts: Iterable[tuple[Any, int]]) -> list[tuple[Any, int]]:
    sums: Counter[Any] = Counter()
    for key, count in counts:
        sums[key] += count
    return sorted(sums.items(), key=lambda each: (-each[1], each[0]))[:MOST_BARS]


def building_label(name: str) -> str:
    is_number = name.isascii() and (name.isdecimal() or len(name) < 3)
    return _("Building %(name)s") % {"name": name.upper()} if is_number else name.title()
