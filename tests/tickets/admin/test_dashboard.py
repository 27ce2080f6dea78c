from datetime import timedelta

import pytest
from django.utils import timezone

from agents.models import DailyUsage, Run
from bots.models import Bot
from tests.support.staff import signed_in
from tests.tickets.admin.review.helpers import listed, press, report
from tests.tickets.pipeline.helpers import ago
from tickets.admin.dashboard.figures import midnight
from tickets.models import Ticket


def figures(client, **query):
    return client.get("/admin/dashboard/", query).context["figures"]


def values(some):
    return {each.label: each.value for each in some if each.value}


@pytest.fixture
def history(bot, admin_client, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    today = midnight(timezone.localdate())
    for minutes, hours in ((-1, 1), (0, 2), (-3000, 9), (-90_000, 500)):
        lift = report(bot, "5号楼电梯坏了")
        press(admin_client, lift, "resolve")
        at = today + timedelta(minutes=minutes)
        times = {"approved_at": at + timedelta(minutes=hours), "resolved_at": at + timedelta(hours=hours)}
        Ticket.objects.filter(pk=lift.pk).update(opened_at=at, **times)
    light = report(bot, "3-201的灯坏了")
    press(admin_client, light, "save", location="3-202")
    press(admin_client, light, "save", location="3-203", priority=3)
    Ticket.objects.filter(pk=light.pk).update(resolve_by=ago(hours=1))
    toilet = report(Bot.objects.create(slug="other", platform="api"), "3-201的马桶堵了")
    press(admin_client, toilet, "save", priority=3)


def test_the_figures_are_those_of_the_period_in_the_sites_zone(history, admin_client):
    shown = figures(admin_client, days=7)
    assert [day.value for day in shown.by_day] == [0, 0, 0, 1, 0, 1, 3]
    assert [round(each.value) for each in shown.times()] == [2 * 60, 2 * 3600]
    assert values(shown.by_category()) == {"Lifts": 3, "Electrical": 1, "Plumbing": 1}
    assert [(each.label, each.value) for each in shown.by_building()] == [
        ("Building 5", 3),
        *[("Building 3", 1)] * 2,
    ]
    assert values(shown.repeats()) == {"5号楼电梯": 3}
    assert values(shown.corrected) == {"Any field": 1, "Location": 1}
    assert (values(shown.backlog()), shown.overdue().value) == ({"Draft": 2}, 1)
    assert round(figures(admin_client, days=90).times()[1].value) == 5.5 * 3600


@pytest.mark.parametrize(
    ("limited", "query", "total"), [(False, {}, 5), (False, {"bot": "other"}, 1), (True, {}, 4)]
)
def test_every_number_links_to_exactly_its_rows(history, bot, admin_client, limited, query, total):
    client = signed_in("read_only", bot) if limited else admin_client
    shown = figures(client, days=7, **query)
    assert shown.reported.value == total
    charts = [shown.by_day, shown.by_category(), shown.by_building(), shown.repeats(), shown.corrected]
    pipeline = [each for each in shown.pipeline() if each.url != "/admin/paste/"]  # that page is no list
    for chart in [[shown.reported, shown.overdue()], *charts, shown.backlog(), pipeline]:
        for figure in chart:
            assert len(listed(client, figure.url)) == figure.value, figure
    for figure in shown.times():
        assert figure.detail == f"Median of {len(listed(client, figure.url))}"


def test_limited_staff_see_what_their_own_bots_spent(bot, provider, admin_client):
    for scope in ("desk", "other"):
        Run.objects.create(scope=scope, steps=1, prompt_tokens=90, completion_tokens=10, cost=2)
    DailyUsage.objects.create(provider=provider, day=timezone.localdate(), calls=3, tokens=300, cost=6)
    for client, query, expected in (
        (admin_client, {}, (300, 6)),
        (admin_client, {"bot": "desk"}, (100, 2)),
        (signed_in("owner", bot), {"bot": "other", "days": "many"}, (100, 2)),
    ):
        usage = figures(client, **query).usage()
        assert (usage["tokens"], usage["cost"]) == expected
        assert len(listed(client, usage["url"])) == 1
