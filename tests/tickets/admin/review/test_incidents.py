"""One outage is one item."""

import pytest

from tests.tickets.actions.helpers import ANN, deliver, dispatching, fresh, group_target, heard, report
from tickets.actions.transitions import resolve
from tickets.models import Order

FLATS = ["3-201", "3-502", "3-601"]


@pytest.fixture
def outage(bot):
    dispatching(bot, target=group_target(bot))
    return [
        fresh(each)
        for each in [report(bot, f"{flat}停水了", sender=flat, sender_name=f"{flat}住户") for flat in FLATS]
    ]


def test_an_incident_stands_once_in_the_queue(bot, outage, admin_client):
    other = report(bot, "3-603的马桶堵了")
    page = admin_client.get("/admin/")

    (section,) = page.context["sections"]
    assert [(row.ticket, row.places) for row in section.rows] == [(outage[0], FLATS), (other, ["3-603"])]
    assert (section.count, section.more) == (4, 0)
    assert f"/admin/tickets/incident/{outage[0].incident_id}/change/" in page.text


def test_it_can_go_to_the_crew_as_one_order_and_every_reporter_hears_the_end(outage, admin_client):
    url = f"/admin/tickets/incident/{outage[0].incident_id}/change/"
    form = {"title": "停水", "tickets-TOTAL_FORMS": 0, "tickets-INITIAL_FORMS": 0}
    for _click in range(2):
        admin_client.post(url, form | {"tickets_incident_one_order": ""})
    deliver()

    (order,) = heard("crew")
    assert "Also at: 3-502, 3-601" in order
    assert Order.objects.get().data["also_at"] == FLATS[1:]
    assert [fresh(each).status for each in outage] == ["dispatched", "merged", "merged"]

    resolve(ticket=outage[0], actor=ANN)
    deliver()
    assert [flat in heard()[-1] for flat in FLATS] == [True] * 3
