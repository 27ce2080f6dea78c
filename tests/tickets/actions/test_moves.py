import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from bots.models import Bot
from common.errors import Refused
from tests.support.pipeline import drain, drain_without_pauses, picture, receive, send
from tests.tickets.actions.helpers import ANN, BEN, deliver, fresh, heard, report
from tickets.actions import transitions
from tickets.actions.claims import release, take
from tickets.actions.edits import edit_ticket
from tickets.actions.history import Stale, lock
from tickets.actions.merges import merge, unmerge
from tickets.models import Order, Ticket

ALLOWED = {
    transitions.approve: {"incomplete", "draft"},
    transitions.resolve: {"incomplete", "draft", "approved", "dispatched"},
    transitions.reject: {"incomplete", "draft", "approved", "dispatched"},
    transitions.cancel: {"incomplete", "draft", "approved", "dispatched"},
    transitions.reopen: {"resolved", "rejected", "cancelled"},
}


def at_once(*calls):
    """Each call's result, or the refusal that it met."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_each_move_is_possible_from_its_statuses_only(bot):
    ticket = report(bot)
    for move, allowed in ALLOWED.items():
        worked = set()
        for status in Ticket.Status.values:
            Ticket.objects.update(status=status)
            try:
                move(ticket=ticket, actor=ANN)
                worked.add(status)
            except Refused:
                assert fresh(ticket).status == status
        assert worked == allowed, move.__name__


def test_the_history_says_who_did_what(bot):
    ticket = report(bot, sender_name="Amy")
    edit_ticket(ticket=ticket, actor=ANN, location="3-301", priority=Ticket.Priority.HIGH)
    transitions.approve(ticket=ticket, actor=BEN)
    transitions.resolve(ticket=ticket, actor=ANN, note="new bulb")

    events = list(ticket.events.all())
    assert [(each.kind, each.who) for each in events] == [
        ("reported", "Amy"),
        ("edited", "Ann"),
        ("approved", "Ben"),
        ("resolved", "Ann"),
    ]
    assert [each[2:] for each in events[1].differences] == [("3-201", "3-301"), ("Normal", "High")]
    assert (fresh(ticket).approved_at, fresh(ticket).resolved_at) == (events[2].at, events[3].at)


def test_approval_without_any_target_orders_nothing(bot):
    assert transitions.approve(ticket=report(bot), actor=ANN).status == "approved"
    assert not Order.objects.exists()


def test_a_save_over_the_reporters_correction_is_refused_with_the_difference(bot):
    ticket = report(bot)
    send(bot, "不对，是3-301")

    with pytest.raises(Stale) as refusal, transaction.atomic():
        lock(ticket, version=ticket.version)

    (correction,) = refusal.value.events
    assert ("location", "location", "3-201", "3-301") in correction.differences


def test_an_incomplete_ticket_is_approved_only_once_it_has_a_place(bot):
    ticket = report(bot)
    assert edit_ticket(ticket=ticket, actor=ANN, location="").status == "incomplete"
    with pytest.raises(Refused, match="needs a description and a location"):
        transitions.approve(ticket=ticket, actor=ANN)
    assert edit_ticket(ticket=ticket, actor=ANN, location="by the old oak").status == "draft"


@pytest.mark.parametrize("act", [transitions.approve, transitions.resolve, take])
def test_of_several_people_acting_at_once_one_wins(bot, crew, act):
    ticket = report(bot)
    copies = [fresh(ticket) for _ in range(4)]

    results = at_once(*(lambda copy=copy: act(ticket=copy, actor=ANN) for copy in copies))

    assert sum(isinstance(each, Refused) for each in results) == 3
    assert ticket.events.count() == 2
    assert Order.objects.count() == (act is transitions.approve)


def test_two_tickets_cannot_be_merged_into_each_other_at_once(bot):
    one, other = report(bot), report(bot, sender="bob", conversation="g2")
    pairs = [(fresh(one), fresh(other)), (fresh(other), fresh(one))]

    at_once(*(lambda pair=pair: merge(ticket=pair[0], into=pair[1], actor=ANN) for pair in pairs))

    assert sorted(Ticket.objects.values_list("status", flat=True)) == ["draft", "merged"]


def test_a_reviewers_claim_does_not_keep_the_crew_from_taking_it(bot):
    ticket = take(ticket=report(bot), actor=ANN)
    with pytest.raises(Refused, match="Ann has already taken"):
        take(ticket=ticket, actor=BEN)
    transitions.approve(ticket=ticket, actor=ANN)
    assert take(ticket=ticket, actor=BEN).taken_by == "Ben"
    assert take(ticket=ticket, actor=ANN, over=True).taken_by == "Ann"
    assert release(ticket=ticket, actor=ANN).taken_at is None


def test_a_merge_carries_reporters_and_photos_over_and_can_be_undone(bot, crew, receiver):
    kept = transitions.approve(ticket=report(bot), actor=ANN)
    double = transitions.approve(ticket=report(bot, sender="bob", photos=[picture()]), actor=ANN)
    deliver()

    merge(ticket=double, into=kept, actor=ANN)
    deliver()
    assert (fresh(kept).senders, len(fresh(kept).photos)) == (["amy", "bob"], 1)
    told = {(order["data"]["id"], order["type"]) for order in receiver.orders[2:]}
    assert told == {(double.pk, "ticket.cancelled"), (kept.pk, "ticket.updated")}

    unmerge(ticket=double, actor=BEN)
    assert (fresh(kept).senders, fresh(kept).photos) == (["amy"], [])
    assert (fresh(double).status, fresh(double).senders, len(fresh(double).photos)) == ("draft", ["bob"], 1)


def test_a_merge_across_groups_survives_an_amendment_and_tells_both(bot):
    kept, double = report(bot), report(bot, sender="bob", conversation="g2")
    merge(ticket=double, into=kept, actor=ANN)
    send(bot, photos=[picture()])

    transitions.resolve(ticket=kept, actor=ANN)

    assert f"#{kept.pk}" in heard("g1")[-1]
    assert f"#{kept.pk}" in heard("g2")[-1]


def test_after_a_merge_across_groups_the_other_group_can_ask_reopen_and_withdraw(bot):
    kept, double = report(bot), report(bot, sender="bob", conversation="g2")
    merge(ticket=double, into=kept, actor=ANN)
    bob = {"sender": "bob", "conversation": "g2"}

    assert send(bot, "我报修的灯有进展吗", **bob).outcome["ticket"] == kept.pk
    transitions.resolve(ticket=kept, actor=ANN)
    again = receive(bot, "还是没修好", **bob)
    if connection.features.has_select_for_update_skip_locked:
        with transaction.atomic():
            lock(kept)
            at_once(drain)  # it would never end if it waited for this lock
            assert fresh(kept).status == "resolved"
    drain_without_pauses()
    again.refresh_from_db()
    assert again.outcome["ticket"] == kept.pk
    assert (fresh(kept).status, fresh(kept).conversation.external_id) == ("draft", "g1")
    assert send(bot, f"取消#{kept.pk}", **bob).status == "CANCELLED"
    assert (fresh(kept).status, fresh(kept).senders, Ticket.objects.count()) == ("draft", ["amy"], 2)


def test_a_merge_loses_no_order_and_no_emergency_and_stays_within_its_bot(bot):
    draft, approved = report(bot), transitions.approve(ticket=report(bot, sender="bob"), actor=ANN)
    emergency = report(bot, "5-101有煤气味", sender="cat")
    foreign = report(Bot.objects.create(slug="other", platform="api"))
    for ticket in (approved, emergency, foreign, draft):
        with pytest.raises(Refused):
            merge(ticket=ticket, into=draft, actor=ANN)
    assert not Ticket.objects.filter(status="merged").exists()


def test_the_api_acts_once_and_then_answers_409(bot, api):
    ticket = report(bot)
    first, second = (api.post(f"/api/v1/tickets/{ticket.pk}/approve/") for _ in range(2))
    assert (first.status_code, first.json()["status"], second.status_code) == (200, "approved", 409)
    assert api.post(f"/api/v1/tickets/{ticket.pk}/reject/", {"note": []}, format="json").status_code == 400
    assert api.post(f"/api/v1/tickets/{ticket.pk}/reject/").json()["status"] == "rejected"


def test_the_other_system_reports_back_by_its_own_number(bot, api, crew):
    ticket = transitions.approve(ticket=report(bot), actor=ANN)
    deliver()

    answer = api.post("/api/v1/tickets/by-reference/WO/1/resolve/", {"by": "Li"}, format="json")

    assert (answer.json()["id"], answer.json()["status"]) == (ticket.pk, "resolved")
    assert ticket.events.last().who == "Li (test)"
    assert api.post("/api/v1/tickets/by-reference/WO/2/resolve/").status_code == 404
