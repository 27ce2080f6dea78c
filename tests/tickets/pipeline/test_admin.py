import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.sitefile.intake import IntakeSection, apply_intake
from config.sitefile.section import SiteFileError
from tests.support.pipeline import picture, send
from tests.tickets.pipeline.helpers import configure, tickets
from tickets.intake.reader import BuiltinReader
from tickets.models import Incident, IntakeSettings, MessageContext, PlannedOutage
from tickets.models.categories import LABELS

PAGES = ["ticket", "messagecontext", "incident", "plannedoutage", "intakesettings", "conversationsettings"]


def test_a_ticket_shows_its_messages_and_photos_as_text(bot, admin_client):
    send(bot, "漏水了<script>alert(1)</script>", photos=[picture()], sender_name="<b>王姐</b>")
    context = admin_client.get(f"/admin/tickets/messagecontext/{MessageContext.objects.get().pk}/change/")
    send(bot, "别人的闲话", sender="li")
    send(bot, "在3-201的卫生间")
    ticket = admin_client.get(f"/admin/tickets/ticket/{tickets()[0].pk}/change/")

    for page in (context.text, ticket.text):
        assert "漏水了&lt;script&gt;" in page
        assert "size=thumbnail" in page
        assert "<b>王姐" not in page
    assert "在3-201的卫生间" in ticket.text
    assert "别人的闲话" not in ticket.text


@pytest.mark.parametrize("page", PAGES)
def test_no_list_costs_more_with_more_rows(bot, admin_client, page):
    def cost(building):
        for sender in "ab":
            send(bot, f"{building}-201停水了", sender=f"{sender}{building}", photos=[picture()])
        send(bot, "灯坏了", sender=f"c{building}")
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/tickets/{page}/").status_code == 200
        return len(queries)

    cost(1)
    assert cost(2) == cost(3)


def test_staff_find_a_ticket_by_number_and_undo_an_incident(bot, admin_client):
    send(bot, "3-201停水了", sender="a")
    send(bot, "3-301停水了", sender="b")
    found = admin_client.get("/admin/tickets/ticket/", {"q": f"#{tickets()[1].pk}"})
    assert list(found.context["cl"].result_list) == tickets()[1:]

    incident = Incident.objects.get()
    assert "3-301" in admin_client.get(f"/admin/tickets/incident/{incident.pk}/change/").text
    admin_client.post("/admin/tickets/incident/", {"action": "dissolve", "_selected_action": incident.pk})
    assert [ticket.incident for ticket in tickets()] == [None, None]


def test_an_outage_that_no_report_could_match_is_refused(bot, admin_client):
    times = {
        "starts_at_0": "2030-01-01",
        "starts_at_1": "9:00",
        "ends_at_0": "2030-01-01",
        "ends_at_1": "17:00",
    }
    url = "/admin/tickets/plannedoutage/add/"
    assert "No report would match" in admin_client.post(url, {"bot": bot.pk, "title": "Notice", **times}).text
    admin_client.post(url, {"bot": bot.pk, "title": "停水", **times})
    assert PlannedOutage.objects.get().title == "停水"


def test_the_settings_pages_open(bot, admin_client):
    options = configure(bot, placeless=["payroll"])
    assert "payroll" in admin_client.get(f"/admin/tickets/intakesettings/{options.pk}/change/").text
    for page in ("intakesettings", "conversationsettings"):
        assert admin_client.get(f"/admin/tickets/{page}/add/").status_code == 200


def test_the_site_file_sets_what_it_names_and_keeps_the_rest(bot, provider):
    words = [{"text": "Zorbo", "category": "payroll"}]
    apply_intake(bot, IntakeSection(provider="main", expire_minutes=0.5, words=words), "intake")
    apply_intake(bot, IntakeSection(preset="office", words=words), "intake")

    options = IntakeSettings.objects.get()
    assert (options.provider, options.expire_minutes, options.preset) == (provider, 0.5, "office")
    assert [word.category for word in options.words.all()] == ["payroll"]


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"provider": "nobody"}, "intake.provider"),
        ({"expire_minutes": 0}, "intake.expire_minutes"),
        ({"preset": "zoo"}, "intake.preset"),
        ({"words": [{"text": "x", "kind": "verb"}]}, "intake.words.0.kind"),
    ],
)
def test_a_bad_value_in_the_site_file_is_refused_with_its_path(bot, keys, path):
    with pytest.raises(SiteFileError, match=path):
        apply_intake(bot, IntakeSection(**keys), "intake")


def test_every_built_in_category_has_a_label():
    assert set(BuiltinReader().categories) == set(LABELS)
