"""Ways in which the desk could stop with nobody told."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots.lanes.drain import take_turn
from bots.models import Lane
from config.celery import Scheduler, app
from tests.support.pipeline import drain, picture, receive, send
from tests.support.site import free_port
from tests.tickets.actions.helpers import ANN, deliver, dispatching, fresh, group_target, heard, later, report
from tickets.actions.clock import follow_the_clock
from tickets.actions.deliveries import watch_parcels
from tickets.actions.transitions import approve, reject, resolve
from tickets.models import Alert, Incident, Order, OrderTarget, Ticket


@pytest.fixture
def on_call(bot):
    dispatching(bot, on_call=group_target(bot, "on-call"))


def told():
    watch_parcels()
    deliver(2)
    return heard("on-call")


def test_a_target_that_fails_for_a_minute_shows_everywhere_and_alerts(
    bot, crew, receiver, on_call, admin_client
):
    receiver.script = [503] * 3
    ticket = approve(ticket=report(bot), actor=ANN)
    drain()
    pages = ["/admin/", f"/admin/tickets/ticket/{ticket.pk}/change/", "/admin/dashboard/"]
    watch_parcels()
    assert not any("Try now" in admin_client.get(page).text for page in pages)

    Order.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    (alert,) = told()
    assert f"#{ticket.pk}" in alert
    assert "HTTP 503" in alert
    for page in pages:
        assert "HTTP 503" in admin_client.get(page).text
        assert "Try now" in admin_client.get(page).text

    Order.objects.update(next_attempt_at=timezone.now() + timedelta(minutes=10))
    admin_client.post(f"/admin/tickets/order/{Order.objects.get().pk}/press/try_now/")
    drain()
    assert fresh(ticket).status == "dispatched"
    assert not any("Try now" in admin_client.get(page).text for page in pages)


def test_an_emergencys_failing_order_alerts_at_once(bot, crew, receiver, on_call):
    receiver.script = [503] * 9
    approve(ticket=report(bot, "3-201有很大的煤气味"), actor=ANN)
    drain()
    assert sum("HTTP 503" in each for each in told()) == 1


@pytest.mark.parametrize("close", [resolve, reject])
def test_an_order_that_never_arrived_is_withdrawn_with_its_ticket(bot, crew, receiver, close):
    OrderTarget.objects.update(url=f"http://127.0.0.1:{free_port()}/")
    ticket = approve(ticket=report(bot), actor=ANN)
    drain()
    close(ticket=ticket, actor=ANN)
    OrderTarget.objects.update(url=receiver.url)
    deliver()
    assert receiver.requests == []


def test_an_order_that_may_have_arrived_is_called_off_and_not_sent_again(bot, crew, receiver):
    receiver.script = ["drop"]
    ticket = approve(ticket=report(bot), actor=ANN)
    drain()
    reject(ticket=ticket, actor=ANN)
    deliver()
    assert (receiver.types, len(receiver.requests)) == (["created", "cancelled"], 2)


def test_a_target_that_drips_its_answer_is_cut_off(bot, crew, receiver, mail_server, settings):
    settings.ORDER_SECONDS = 0.5
    receiver.script, mail_server.script = ["drip"], ["drip"]
    approve(ticket=report(bot), actor=ANN)
    mail = {"kind": "email", "to": "crew@example.org", "sender": "desk@example.org"}
    dispatching(bot, target=OrderTarget.objects.create(name="mail", smtp_url=mail_server.url, **mail))
    approve(ticket=report(bot, "5-602的马桶堵了", sender="bob"), actor=ANN)
    drain()
    assert list(Order.objects.order_by("id").values_list("error", flat=True)) == [
        "The other system did not answer.",
        "The mail server did not confirm it.",
    ]


def test_beat_sleeps_until_a_task_is_due():
    assert Scheduler(app, lazy=True).adjust(0.004) == 0.004


def test_beat_goes_on_when_the_clock_is_set_back(monkeypatch):
    scheduler, now = Scheduler(app), [app.now()]
    sent = []
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))
    for entry in scheduler.schedule.values():
        monkeypatch.setattr(entry.schedule, "nowfun", lambda: now[0])
    monkeypatch.setattr(app, "now", lambda: now[0])
    for step in (timedelta(), -timedelta(hours=1), timedelta(seconds=1.5)):
        now[0] += step
        scheduler.tick()
    assert sent == ["tickets.tasks.watch_tickets"]


def test_what_was_planned_before_the_clock_was_set_back_does_not_wait_for_it(bot, crew, receiver, on_call):
    dispatching(bot, automatic=True, hold_seconds=30, repeat_minutes=5)
    report(bot)
    report(bot, "5-602有很大的煤气味", sender="bob")
    later()
    later(hours=-1)
    follow_the_clock()
    later(minutes=5)
    assert len(receiver.orders) == 2
    assert len(heard("on-call")) == 2


def test_a_message_from_a_clock_that_was_never_set_is_dated_on_arrival(bot):
    message = send(bot, "3-201的灯坏了", sent_at=datetime(1, 1, 1, tzinfo=UTC))
    assert (message.status, message.sent_at) == ("SAVED", message.received_at)


def test_past_the_rate_emergencies_share_one_alert_and_order_nothing(bot, crew, receiver, on_call, settings):
    settings.EMERGENCY_RATE = 3
    dispatching(bot, automatic=True)
    for flat in range(8):
        report(bot, f"{flat + 1}-201有很大的煤气味", sender=f"visitor {flat}")
    report(bot, "9-201有很大的煤气味", conversation="another group")
    Ticket.objects.update(opened_at=F("opened_at") - timedelta(seconds=10))
    later()
    assert Ticket.objects.filter(emergency=True).count() == 9
    assert len(receiver.orders) == Alert.objects.filter(type="alert.emergency").count() == 4
    assert "8 emergencies" in Alert.objects.get(type="alert.system").text


def test_a_whole_incident_is_approved_in_a_transaction_a_ticket(bot, admin_client):
    for flat in range(3):
        report(bot, f"3-20{flat + 1}停水了", sender=f"resident {flat}")
    form = {"title": "停水", "tickets-TOTAL_FORMS": 0, "tickets-INITIAL_FORMS": 0}
    url = f"/admin/tickets/incident/{Incident.objects.get().pk}/change/"
    with CaptureQueriesContext(connection) as queries:
        admin_client.post(url, {**form, "tickets_incident_approve_all": ""})
    assert set(Ticket.objects.values_list("status", flat=True)) == {"approved"}
    assert sum(query["sql"] == "COMMIT" for query in queries) > 3


def test_agreements_behind_a_slow_message_wait_without_polling(bot):
    receive(bot, "5号楼电梯坏了", photos=[picture()])
    for number in range(5):
        receive(bot, "+1", sender=f"neighbour {number}")
    assert sum(iter(lambda: take_turn("default"), False)) == 5
    assert Lane.objects.filter(due_at__gt=timezone.now() + timedelta(seconds=5)).count() == 5
    drain()
    assert len(fresh(Ticket.objects.get()).senders) == 6
