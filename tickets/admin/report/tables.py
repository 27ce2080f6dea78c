"""The report's numbers, each with the address of its rows."""

from collections import defaultdict
from collections.abc import Callable
from statistics import mean, median
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from common.admin import list_url
from tickets.admin.bot_choice import BotChoice
from tickets.admin.dashboard.figures import SecondsBetween, building_label
from tickets.admin.periods import Period
from tickets.admin.report.counting import JOBS, NOBODY, tests, with_fitter
from tickets.models import Ticket
from tickets.models.categories import category_label
from tickets.templatetags.review import short_span

Job = dict[str, Any]
NOTHING = "—"


class Number(NamedTuple):
    text: str
    url: str
    of: str = ""  # how many it rests on
    of_url: str = ""


class Row(NamedTuple):
    label: str
    cells: list[tuple[Number, Number]]  # in the period, and in the one before


class Report:
    def __init__(self, choice: BotChoice, period: Period) -> None:
        self.choice, self.periods = choice, (period, period.before)
        self.jobs = [_jobs(choice.tickets.filter(each.reported)) for each in self.periods]

    @staticmethod
    def columns() -> list[str]:
        return [
            *(_("Jobs"), _("Done"), _("Done on time"), _("Time to respond"), _("Time to resolve")),
            *(_("Rating"), _("Reopened")),
        ]

    def totals(self) -> list[tuple[str, tuple[Number, Number]]]:
        return list(zip(self.columns(), self._cells(self.jobs, {}), strict=True))

    def tables(self) -> list[tuple[str, list[Row]]]:
        return [
            (_("By building"), self._rows(self._building, bot="conversation__bot", building="building")),
            (_("By category"), self._rows(category_label, category="category")),
            (_("By fitter"), self._rows(_fitter_label, fitter="fitter")),
        ]

    def _rows(self, label: Callable[..., str], **columns: str) -> list[Row]:
        """`columns` has the list's filters, each with the column that it compares."""
        groups: dict[tuple[Any, ...], list[list[Job]]] = defaultdict(lambda: [[], []])
        for index, jobs in enumerate(self.jobs):
            for job in jobs:
                groups[tuple(job[column] for column in columns.values())][index].append(job)
        busiest = sorted(groups, key=lambda key: (key[-1] in ("", NOBODY), -len(groups[key][0]), key))
        filters = ((key, dict(zip(columns, key, strict=True))) for key in busiest)
        return [Row(label(*key), self._cells(groups[key], query)) for key, query in filters]

    def _cells(self, jobs: list[list[Job]], query: dict[str, Any]) -> list[tuple[Number, Number]]:
        now, before = (
            _numbers(each, period.query | self.choice.query | query)
            for each, period in zip(jobs, self.periods, strict=True)
        )
        return list(zip(now, before, strict=True))

    def _building(self, bot: int, building: str) -> str:
        name = building_label(building) if building else _("No building")
        return f"{self.choice.names[bot]} · {name}" if self.choice.names else name


def _fitter_label(fitter: str) -> str:
    return _("Nobody") if fitter == NOBODY else fitter


def _jobs(tickets: QuerySet[Ticket]) -> list[Job]:
    counted = {f"is_{name}": Case(When(test, then=True), default=False) for name, test in tests().items()}
    rows = with_fitter(tickets.filter(JOBS)).values(
        *("conversation__bot", "building", "category", "fitter", "rating"),
        to_respond=SecondsBetween("responded_at", Coalesce("reopened_at", "opened_at")),
        to_resolve=SecondsBetween("resolved_at", "opened_at"),
        **counted,
    )
    return list(rows)


def _numbers(jobs: list[Job], query: dict[str, Any]) -> list[Number]:
    those = {name: [job for job in jobs if job[f"is_{name}"]] for name in tests()}
    link = {name: list_url(Ticket, counted=name, **query) for name in those}

    def count(name: str) -> Number:
        return Number(str(len(those[name])), link[name])

    def average(name: str, column: str, how: Callable[[list[float]], str]) -> Number:
        values = [job[column] for job in those[name] if job[column] is not None]
        if not values:
            return Number(NOTHING, link[name])
        return Number(how(values), link[name], str(len(values)), link[name])

    due, on_time = len(those["due"]), len(those["on_time"])
    return [
        count("jobs"),
        count("done"),
        Number(f"{on_time / due:.0%}", link["on_time"], str(due), link["due"])
        if due
        else Number(NOTHING, link["due"]),
        average("responded", "to_respond", lambda seconds: short_span(median(seconds))),
        average("done", "to_resolve", lambda seconds: short_span(median(seconds))),
        average("rated", "rating", lambda ratings: f"{mean(ratings):.1f}"),
        count("reopened"),
    ]
