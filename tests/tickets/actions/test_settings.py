"""The site file, and the admin's pages for targets, settings, orders and incidents."""

from datetime import date, time

import pytest
from django.urls import reverse

from config.sitefile.section import SiteFileError
from config.sitefile.site import apply_site
from tests.support.staff import signed_in
from tests.tickets.actions.helpers import ANN, deliver, heard, report
from tickets.actions.transitions import approve
from tickets.models import DispatchSettings, Incident, Order, OrderTarget, Ticket

HOOK = {"kind": "webhook", "url": "http://127.0.0.1/orders"}


def test_a_site_file_sets_it_all_and_a_key_left_out_keeps_its_value(db):
    desk = {
        "staff_group": "staff",
        "on_call": "crew",
        "work_hours": "8:30-17:00",
        "holidays": [date(2027, 1, 1)],
        "deadlines": {"low": {"resolve": 200}},
    }
    order = {"target": "erp", "routes": [{"category": "lift", "target": "crew"}]}
    targets = {"crew": {"kind": "chat", "conversation": 4711}, "erp": HOOK | {"secret": "s"}}
    apply_site(
        {"order_targets": targets, "bots": {"desk": {"platform": "api", "order": order, "desk": desk}}}
    )
    apply_site(
        {"order_targets": {"erp": {"deduplicates": False}}, "bots": {"desk": {"order": {"enabled": True}}}}
    )

    options = DispatchSettings.objects.get()
    assert (options.automatic, options.hold_seconds, options.target.secret) == (True, 30, "s")
    assert (options.work_from, options.holidays, options.low_resolve) == (time(8, 30), ["2027-01-01"], 200)
    assert options.routes.get().target.conversation.external_id == "4711"
    assert not options.staff_group.intake.enabled
    assert not options.on_call.conversation.intake.enabled


@pytest.mark.parametrize(
    ("target", "section", "path"),
    [
        ({"kind": "pigeon"}, {}, "order_targets.crew.kind"),
        ({"kind": "webhook"}, {}, "order_targets.crew.url"),
        (HOOK | {"secret": "whsec_not base64"}, {}, "order_targets.crew.secret"),
        (HOOK | {"headers": {"Webhook-Id": "1"}}, {}, "order_targets.crew.headers"),
        (HOOK | {"mapping": {"a": "{data.nothing}"}}, {}, "order_targets.crew.mapping"),
        ({"kind": "chat", "bot": "none", "conversation": "c"}, {}, "order_targets.crew.bot"),
        (
            {"kind": "email", "to": ["a@example.org"], "sender": "d@example.org"},
            {},
            "order_targets.crew.smtp_url",
        ),
        (HOOK, {"order": {"target": "none"}}, "bots.desk.order.target"),
        (HOOK, {"order": {"hold_seconds": -1}}, "bots.desk.order.hold_seconds"),
        (HOOK, {"order": {"routes": [{"target": "crew"}]}}, "bots.desk.order.routes.0"),
        (HOOK, {"desk": {"quiet_hours": "22:00-25:00"}}, "bots.desk.desk.quiet_hours"),
        (HOOK, {"desk": {"work_days": []}}, "bots.desk.desk.work_days"),
        (HOOK, {"desk": {"holidays": ["soon"]}}, "bots.desk.desk.holidays"),
    ],
)
def test_a_bad_value_is_refused_with_its_path(db, settings, target, section, path):
    settings.EMAIL_URL = ""
    with pytest.raises(SiteFileError, match=f"^{path}:"):
        apply_site({"order_targets": {"crew": target}, "bots": {"desk": {"platform": "api", **section}}})
    assert not OrderTarget.objects.exists()


def test_a_targets_secrets_are_kept_and_never_shown(bot):
    owner, form = signed_in("owner"), HOOK | {"name": "erp"}
    owner.post(
        reverse("admin:tickets_ordertarget_add"), form | {"secret": "hush1", "headers": '{"K": "hush2"}'}
    )
    page = reverse("admin:tickets_ordertarget_change", args=[OrderTarget.objects.get().pk])
    assert "hush" not in owner.get(page).text
    assert owner.post(page, form).status_code == 302
    assert (OrderTarget.objects.get().secret, OrderTarget.objects.get().headers) == ("hush1", {"K": "hush2"})


def test_the_owner_of_one_bot_saves_its_settings_without_losing_the_target(bot, crew):
    owner, options = signed_in("owner", bot), DispatchSettings.objects.get()
    page = reverse("admin:tickets_dispatchsettings_change", args=[options.pk])
    form = {each.name: each.value() for each in owner.get(page).context["adminform"].form if each.value()}
    form |= {"holidays": "2027-01-01，2027-05-01", "routes-TOTAL_FORMS": 0, "routes-INITIAL_FORMS": 0}
    assert owner.post(page, form).status_code == 302
    options.refresh_from_db()
    assert (options.target, options.holidays) == (crew, ["2027-01-01", "2027-05-01"])
    assert "no on-call target" in owner.get(reverse("admin:tickets_dispatchsettings_changelist")).text


def test_a_dispatcher_sends_a_failed_order_again_and_a_reader_cannot(bot, crew, receiver):
    receiver.script = [400]
    approve(ticket=report(bot), actor=ANN)
    deliver()
    press = reverse("admin:tickets_order_press", args=[Order.objects.get().pk, "send_again"])
    dispatcher = signed_in("dispatcher", bot)
    assert (
        press in dispatcher.get(reverse("admin:tickets_order_changelist"), {"delivery": "undelivered"}).text
    )
    assert signed_in("read_only", bot).post(press).status_code == 403

    dispatcher.post(press)
    deliver()

    assert receiver.types == ["created"]


def test_an_incidents_page_tells_its_reporters_and_resolves_its_tickets(bot):
    report(bot, "3-101停水了")
    report(bot, "3-201停水了", sender="bob")
    page = reverse("admin:tickets_incident_change", args=[Incident.objects.get().pk])
    form = {"title": "停水", "update": "水泵已换", "tickets-TOTAL_FORMS": 0, "tickets-INITIAL_FORMS": 0}

    signed_in("dispatcher", bot).post(page, form | {"tickets_incident_resolve_all": ""})

    assert "水泵已换" in heard()[-2]
    assert set(Ticket.objects.values_list("status", flat=True)) == {"resolved"}
