import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from bots.models import Lane, Message
from tests.support.pipeline import drain, drain_without_pauses, picture, receive, send
from tests.tickets.pipeline.helpers import ago, said, tickets
from tickets.actions.incident_members import ungroup
from tickets.models import Incident, PlannedOutage, Ticket


def race(threads=4):
    start = threading.Barrier(threads)

    def work():
        start.wait()
        try:
            drain()
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        for future in [pool.submit(work) for _ in range(threads)]:
            future.result()
    assert not Message.objects.exclude(state=Message.State.HANDLED).exists()


def test_neighbours_who_race_share_one_ticket(bot):
    for building in range(1, 7):
        for sender in "ab":
            receive(bot, f"{building}号楼电梯坏了", sender=f"{sender}{building}")
    race()
    assert sorted(sorted(ticket.senders) for ticket in tickets()) == [[f"a{n}", f"b{n}"] for n in range(1, 7)]


def test_flats_that_race_in_different_conversations_make_one_incident(bot):
    for flat in range(8):
        receive(bot, f"3-{flat + 1}01停水了", sender=f"s{flat}", conversation=f"dm{flat}", is_direct=True)
    race()
    assert Incident.objects.get().tickets.count() == 8
    assert len(said()) == 8


def test_an_agreement_waits_for_the_earlier_message(bot):
    first = receive(bot, "5号楼电梯坏了", sender="a")
    Lane.objects.filter(key=first.lane).update(due_at=timezone.now() + timedelta(hours=1))
    assert send(bot, "+1", sender="b", photos=[picture()]).status == "QUEUED"

    drain_without_pauses()
    assert [(ticket.senders, len(ticket.photos)) for ticket in tickets()] == [(["a", "b"], 1)]


def test_one_reporter_who_withdraws_leaves_with_their_photos(bot):
    send(bot, "5号楼电梯坏了", sender="a", photos=[picture()])
    send(bot, "5号楼电梯坏了", sender="b")
    assert send(bot, "不用来了", sender="a").status == "CANCELLED"
    assert [(ticket.status, ticket.senders, ticket.photos) for ticket in tickets()] == [("draft", ["b"], [])]


def test_the_third_report_of_an_outage_is_the_last_to_be_answered(bot):
    messages = [send(bot, f"No water in flat {number}", sender=f"s{number}") for number in range(11, 17)]

    assert [len(said(message)) for message in messages] == [1, 1, 1, 0, 0, 0]
    assert "the desk knows" in said()[2]
    assert {message.status for message in messages} == {"SAVED"}
    assert Incident.objects.get().tickets.count() == 6


def test_a_shared_ticket_has_one_voice_too(bot):
    messages = [send(bot, "The lift in Tower B is broken", sender=f"s{number}") for number in range(5)]
    assert [len(said(message)) for message in messages] == [1, 0, 0, 0, 0]
    assert len(tickets()[0].senders) == 5


def test_another_building_thing_or_hour_is_not_the_incident(bot):
    send(bot, "3-101停水了", sender="early", sent_at=ago(hours=3))
    send(bot, "3-201停水了", sender="a")
    send(bot, "5-201停水了", sender="b")
    send(bot, "3-301马桶堵了", sender="c")
    assert len(tickets()) == 4
    assert not Incident.objects.exists()


def test_a_correction_to_another_building_leaves_the_incident(bot):
    send(bot, "3-201停水了", sender="a")
    send(bot, "3-301停水了", sender="b")
    assert Incident.objects.exists()
    send(bot, "不对，是5-301", sender="b")
    assert not Incident.objects.exists()


def test_what_staff_ungrouped_stays_so(bot):
    send(bot, "3-201停水了", sender="a")
    send(bot, "3-301停水了", sender="b")
    assert ungroup(tickets=Ticket.objects.all()) == 2
    send(bot, sender="a", photos=[picture()])
    send(bot, "3-401停水了", sender="c")
    assert not Incident.objects.exists()


def plan(bot, **fields):
    later = timezone.now() + timedelta(hours=2)
    return PlannedOutage.objects.create(
        **{"bot": bot, "title": "no water", "location": "building 3, building 4", "ends_at": later, **fields}
    )


def test_a_planned_outage_answers_matching_reports_in_any_language(bot):
    end = timezone.localtime(plan(bot).ends_at).strftime("%H:%M")
    texts = ["3-201停水了", "5-201停水了", "3-301的灯坏了", "3-401水管漏水了"]
    replies = [said(send(bot, text, sender=text))[0] for text in texts]

    assert [ticket.is_planned for ticket in tickets()] == [True, False, False, False]
    assert [end in reply for reply in replies] == [True, False, False, False]


def test_a_report_without_a_place_hears_of_the_outage_and_can_go_on(bot):
    plan(bot, notice="The mains are being replaced in buildings 3 and 4.")
    assert said(send(bot, "We have no water"))[0].startswith("The mains are being replaced")
    send(bot, "building 7, flat 12")
    assert [ticket.is_planned for ticket in tickets()] == [False]


def test_an_outage_that_is_over_explains_nothing(bot):
    plan(bot, starts_at=ago(hours=3), ends_at=ago(hours=1))
    send(bot, "3-201停水了")
    assert not tickets()[0].is_planned
