from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bots.alerts import raise_alert
from tests.tickets.actions.helpers import ANN, deliver, dispatching, fresh, group_target, heard, later, report
from tickets.actions.claims import take
from tickets.actions.edits import edit_ticket
from tickets.actions.transitions import approve, mark_false_alarm
from tickets.admin.setup_warnings import setup_warnings
from tickets.models import Alert, DispatchSettings, Incident, IntakeSettings, Ticket
from tickets.site.hours import after_working, end_of_quiet

OFFICE = {"work_days": [1, 2, 3, 4, 5], "work_from": time(9), "work_until": time(17)}


@pytest.fixture
def on_call(bot):
    dispatching(bot, on_call=group_target(bot, "duty"))


def local(day, hour):
    """In March 2027, whose first day is a Monday."""
    return datetime(2027, 3, day, hour, tzinfo=ZoneInfo("Asia/Shanghai"))


def alerts():
    return [kind.partition(".")[2] for kind in Alert.objects.order_by("id").values_list("type", flat=True)]


@pytest.mark.parametrize(
    ("options", "start", "hours", "end"),
    [
        ({}, local(6, 23), 30, local(8, 5)),
        (OFFICE, local(1, 10), 2, local(1, 12)),
        (OFFICE, local(1, 20), 8, local(2, 17)),
        (OFFICE, local(5, 16), 2, local(8, 10)),
        (OFFICE | {"holidays": ["2027-03-08"]}, local(5, 16), 2, local(9, 10)),
        ({"work_from": time(22), "work_until": time(6)}, local(2, 4), 3, local(2, 23)),
    ],
)
def test_a_deadline_counts_working_hours(options, start, hours, end):
    assert after_working(DispatchSettings(**options), start, timedelta(hours=hours)) == end


def test_quiet_hours_run_past_midnight():
    options = DispatchSettings(quiet_from=time(22), quiet_until=time(7))
    ends = [end_of_quiet(options, at) for at in (local(1, 23), local(2, 3), local(2, 7), local(2, 12))]
    assert ends == [local(2, 7), local(2, 7), local(2, 7), local(2, 12)]


def test_an_urgent_ticket_counts_round_the_clock(bot):
    dispatching(bot, work_days=[1], work_from=time(9), work_until=time(10))
    ticket = report(bot)
    assert ticket.resolve_by - ticket.opened_at > timedelta(weeks=70)
    edit_ticket(ticket=ticket, actor=ANN, emergency=True)
    assert (ticket.priority, ticket.resolve_by - ticket.opened_at) == (
        Ticket.Priority.URGENT,
        timedelta(hours=4),
    )


@pytest.mark.parametrize("answer", [take, mark_false_alarm])
def test_an_emergency_repeats_until_somebody_answers_it(bot, on_call, answer):
    ticket = report(bot, "3-201有煤气味")
    later(seconds=0)
    later(minutes=1)
    assert len(heard("duty")) == 1
    later(minutes=5)
    assert "still not taken" in heard("duty")[1]

    answer(ticket=ticket, actor=ANN)
    later(minutes=30)

    assert len(heard("duty")) == 2


def test_an_incident_alerts_once_and_taking_one_ticket_ends_it(bot, on_call):
    first = report(bot, "3-201有煤气味")
    later(seconds=0)
    report(bot, "3-302有煤气味", sender="bob", conversation="g2")
    later(seconds=0)
    assert (Incident.objects.count(), alerts()) == (1, ["emergency"])
    take(ticket=first, actor=ANN)
    later(minutes=6)
    assert alerts() == ["emergency"]


def test_each_missed_deadline_alerts_once(bot, on_call):
    ticket = report(bot)
    later(hours=11)
    assert (alerts(), Ticket.objects.overdue().count()) == ([], 0)
    later(hours=2)
    edit_ticket(ticket=ticket, actor=ANN, location="3-301")
    later(hours=1)
    assert (alerts(), Ticket.objects.overdue().count()) == (["unanswered"], 1)
    assert not approve(ticket=ticket, actor=ANN).is_overdue
    later(hours=70)
    later(hours=70)
    assert (alerts(), fresh(ticket).alert_at) == (["unanswered", "overdue"], None)


def test_the_systems_trouble_goes_the_same_way_once_in_a_while(bot, crew, receiver):
    dispatching(bot, on_call=crew)
    for key in ("provider:1", "provider:1", "parked:1"):
        raise_alert(bot=bot, key=key, text=f"trouble with {key}")
    deliver()
    assert receiver.types == ["system"] * 2
    later(hours=1)
    raise_alert(bot=bot, key="provider:1", text="again")
    assert heard() == []
    assert receiver.orders[-1]["data"]["text"] == "desk: again"


def test_without_an_on_call_target_an_alert_is_on_record_and_the_admin_warns(bot):
    report(bot, "3-201有煤气味")
    later(seconds=0)
    later(minutes=6)
    assert Alert.objects.get().state == "withheld"
    assert [each.code for each in setup_warnings()] == ["on_call", "duty_phone"]

    dispatching(bot, on_call=group_target(bot, "duty"))
    IntakeSettings.objects.create(bot=bot, duty_phone="555 0100")
    later(minutes=6)
    assert (setup_warnings(), len(heard("duty"))) == ([], 1)


def test_a_target_that_was_down_gets_one_alert_of_an_emergency_and_no_backlog(bot, crew, receiver):
    dispatching(bot, on_call=crew, repeat_minutes=1)
    receiver.script = [503] * 99
    report(bot, "3-201有煤气味")
    for _ in range(3):
        later(minutes=1)
    receiver.script = []
    deliver()
    assert receiver.types == ["emergency"]
