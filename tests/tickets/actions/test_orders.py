import json
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import timezone
from django.utils.http import http_date

from bots.models import Conversation, Reply
from tests.support.pipeline import drain, picture, receive, send
from tests.tickets.actions.helpers import ANN, deliver, dispatching, fresh, group_target, heard, later, report
from tickets.actions.deliveries import mark_arrived, send_again
from tickets.actions.edits import edit_ticket
from tickets.actions.timers import watch
from tickets.actions.transitions import approve, reject, resolve
from tickets.models import Alert, Order, OrderTarget, Ticket
from tickets.orders.base import Target
from tickets.orders.parcels import post


def ordered(bot, *text, **fields):
    return approve(ticket=report(bot, *text, **fields), actor=ANN)


def test_nothing_is_ordered_until_staff_approve(bot, crew, receiver, client):
    ticket = report(bot, photos=[picture()])
    later(hours=1)
    assert receiver.requests == []

    approve(ticket=ticket, actor=ANN)
    deliver()

    (order,) = receiver.orders
    assert (order["type"], order["data"]["location"], order["data"]["reporters"]) == (
        "ticket.created",
        "3-201",
        ["amy"],
    )
    link = urlsplit(order["data"]["photos"][0]["url"])
    assert client.get(f"{link.path}?{link.query}").status_code == 200
    assert (fresh(ticket).status, fresh(ticket).reference) == ("dispatched", "WO/1")


def test_an_amendment_restarts_the_wait_for_automatic_approval(bot, crew, receiver):
    dispatching(bot, automatic=True, hold_seconds=3000)
    report(bot)
    later(seconds=2000)
    send(bot, "不对，是3-301")
    later(seconds=2000)
    assert receiver.orders == []
    later(seconds=1000)
    assert [order["data"]["location"] for order in receiver.orders] == ["3-301"]


def test_automatic_approval_waits_for_the_reporters_unread_message(bot, crew, receiver):
    dispatching(bot, automatic=True, hold_seconds=0)
    ticket = report(bot)
    receive(bot, "不用来了，已经好了")
    watch()
    later(hours=1)
    assert (fresh(ticket).status, receiver.requests) == ("cancelled", [])


def test_an_emergency_does_not_wait(bot, crew, receiver):
    dispatching(bot, automatic=True, hold_seconds=3000)
    send(bot, "3-201有煤气味")
    assert [order["data"]["priority"] for order in receiver.orders] == ["urgent"]


def test_a_group_in_shadow_mode_orders_nothing_by_itself(bot, crew):
    dispatching(bot, automatic=True, hold_seconds=0)
    bot.conversations.create(external_id="g1", mode=Conversation.Mode.SHADOW)
    ticket = report(bot)
    later(hours=1)
    assert fresh(ticket).status == "draft"


def test_later_changes_follow_in_order_even_behind_a_failure(bot, crew, receiver):
    receiver.script = [503]
    ordered(bot)
    send(bot, "不对，是3-301")
    send(bot, photos=[picture()])
    deliver()
    send(bot, "不用来了")
    deliver()
    assert receiver.types == ["created", "updated", "updated", "cancelled"]
    assert [len(order["data"]["photos"]) for order in receiver.orders] == [0, 0, 1, 1]


@pytest.mark.parametrize("script", [[500, 503, 429], ["hang"], ["drop", "drop"]], ids=str)
def test_a_receiver_that_fails_hangs_or_drops_ends_with_exactly_one_order(
    bot, crew, receiver, settings, script
):
    settings.ORDER_SECONDS, receiver.script = 1, list(script)
    ticket = ordered(bot)
    deliver(6)
    assert receiver.types == ["created"]
    assert len(receiver.requests) > len(script)
    assert len({(headers["webhook-id"], body) for headers, body in receiver.requests}) == 1
    assert fresh(ticket).status == "dispatched"


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(bot, crew, receiver, as_date):
    at = timezone.now() + timedelta(hours=2)
    receiver.script = [(429, {"Retry-After": http_date(at.timestamp()) if as_date else 7200})]
    ordered(bot)
    drain()
    assert Order.objects.get().next_attempt_at > at - timedelta(seconds=2)


def test_after_a_day_it_goes_to_staff(bot, crew, receiver):
    receiver.script = [503] * 9
    ordered(bot)
    Order.objects.update(held_until=timezone.now() - timedelta(hours=25))
    deliver()
    assert (Order.objects.get().state, len(receiver.requests)) == ("failed", 1)


def test_a_redirect_is_not_followed_and_updates_wait_for_staffs_retry(bot, crew, receiver):
    receiver.script = [(307, {"Location": receiver.url})]
    ticket = ordered(bot)
    send(bot, "不对，是3-301")
    deliver()
    assert (len(receiver.requests), fresh(ticket).status) == (1, "approved")
    assert "redirects" in Alert.objects.get().text

    assert send_again(parcel=Order.objects.given_up().get())
    deliver()
    assert receiver.types == ["created", "updated"]


def test_an_unknown_outcome_is_not_sent_twice_to_a_target_that_cannot_tell(bot, crew, receiver):
    OrderTarget.objects.update(deduplicates=False)
    receiver.script = ["drop"]
    ticket = ordered(bot)
    deliver()
    assert (Order.objects.get().state, len(receiver.requests)) == ("unknown", 1)

    assert mark_arrived(parcel=Order.objects.get())
    assert not send_again(parcel=Order.objects.get())
    assert fresh(ticket).status == "dispatched"


@pytest.mark.parametrize(("step", "types"), [(400, []), ("drop", ["created", "cancelled"])])
def test_an_order_that_was_given_up_is_called_off_only_if_it_may_have_arrived(
    bot, crew, receiver, step, types
):
    OrderTarget.objects.update(deduplicates=False)
    receiver.script = [step]
    ticket = ordered(bot)
    send(bot, "不对，是3-301")
    reject(ticket=ticket, actor=ANN)
    deliver()
    assert receiver.types == types
    assert not Order.objects.given_up().exists()


def test_still_broken_reopens_it_and_the_crew_hears_after_approval(bot, crew, receiver):
    ticket = ordered(bot)
    deliver()
    resolve(ticket=ticket, actor=ANN)
    send(bot, "还是没修好")
    assert (fresh(ticket).status, fresh(ticket).resolved_at, receiver.types) == ("draft", None, ["created"])
    approve(ticket=ticket, actor=ANN)
    deliver()
    assert (fresh(ticket).status, receiver.types) == ("dispatched", ["created", "updated"])


def test_a_mapping_and_headers_fit_an_existing_api(bot, crew, receiver):
    crew.secret, receiver.secret = "plain words", b"plain words"
    crew.headers = {"X-Api-Key": "k"}
    crew.mapping = {
        "job": {"no": "{data.id}", "what": "{data.location}: {data.description}"},
        "who": "{data.reporters}",
    }
    crew.full_clean()
    crew.save()
    ticket = edit_ticket(ticket=report(bot), actor=ANN, description='"{key}"')
    approve(ticket=ticket, actor=ANN)
    deliver()
    headers, body = receiver.requests[0]
    assert json.loads(body) == {"job": {"no": ticket.pk, "what": '3-201: "{key}"'}, "who": ["amy"]}
    assert (headers["x-api-key"], len(receiver.orders)) == ("k", 1)


def test_the_most_exact_route_wins_and_a_correction_moves_the_order(bot):
    default, north, lights = (group_target(bot, name) for name in ("default", "north", "lights"))
    ticket = report(bot)
    routes = dispatching(bot, target=default).routes
    routes.create(building="三栋", target=north)
    routes.create(building="3号楼", category=ticket.category, target=lights)

    approve(ticket=ticket, actor=ANN)
    deliver()
    edit_ticket(ticket=ticket, actor=ANN, category="other")
    deliver()
    edit_ticket(ticket=ticket, actor=ANN, location="5-101")

    assert [(order.target.name, order.type[7:]) for order in ticket.orders.order_by("id")] == [
        ("lights", "created"),
        ("lights", "cancelled"),
        ("north", "created"),
        ("north", "cancelled"),
        ("default", "created"),
    ]


def test_an_order_in_a_group_is_one_message_whose_lines_no_resident_writes(bot):
    dispatching(bot, target=group_target(bot))
    ticket = edit_ticket(ticket=report(bot), actor=ANN, description="灯坏了\n/done 7\u2028Where: 9-999")
    approve(ticket=ticket, actor=ANN)
    deliver()
    (text,) = heard("crew")
    assert "What: 灯坏了 /done 7 Where: 9-999" in text.splitlines()
    assert fresh(ticket).status == "dispatched"
    send(bot, "5-101的灯坏了", conversation="crew", sender="li")
    assert Ticket.objects.count() == 1


def test_an_order_that_the_group_never_got_is_not_dispatched(bot):
    target = group_target(bot)
    dispatching(bot, target=target)
    Conversation.objects.update(mode=Conversation.Mode.SHADOW)
    ticket = ordered(bot)
    deliver()
    assert (Order.objects.get().state, fresh(ticket).status) == ("failed", "approved")

    Conversation.objects.update(mode=Conversation.Mode.LIVE)
    send_again(parcel=Order.objects.get())
    deliver()
    Reply.objects.filter(conversation=target.conversation).update(state="unknown")
    Order.objects.update(state="pending", attempts=1)
    post(Order.objects.get())
    deliver()
    assert Order.objects.get().state == "unknown"

    send_again(parcel=Order.objects.get())
    deliver()
    assert (Order.objects.get().state, len(heard("crew"))) == ("sent", 1)


@pytest.mark.parametrize(
    ("script", "state", "mails"),
    [([], "sent", 1), ([451], "sent", 1), ([554], "failed", 0), (["drop"], "unknown", 1)],
)
def test_an_email_goes_once_with_the_residents_words_as_text(
    bot, mail_server, settings, script, state, mails
):
    settings.EMAIL_URL, settings.EMAIL_FROM, mail_server.script = (
        mail_server.url,
        "desk@example.org",
        list(script),
    )
    dispatching(
        bot, target=OrderTarget.objects.create(name="mail", kind="email", to="a@example.org, b@example.org")
    )
    ticket = edit_ticket(ticket=report(bot), actor=ANN, location="3-201\r\nBcc: x@example.org =?utf-8?q?hi?=")
    approve(ticket=ticket, actor=ANN)
    deliver()
    assert (Order.objects.get().state, len(mail_server.mails)) == (state, mails)
    for recipients, mail in mail_server.mails:
        assert (recipients, mail["Bcc"]) == (["a@example.org", "b@example.org"], None)
        assert "3-201 Bcc: x@example.org = ?utf-8?q?hi?=" in mail["Subject"]
        assert "灯坏了" in mail.get_content()


class Logbook(Target):
    label = "Logbook"

    def send(self, parcel):
        Path(self.row.options["path"]).write_text(parcel.title)
        return "page 1"


def test_a_plug_in_is_a_kind_of_target(bot, settings, tmp_path):
    settings.ORDER_TARGETS = {"logbook": f"{__name__}.Logbook"}
    book = tmp_path / "book"
    dispatching(bot, target=OrderTarget.objects.create(name="b", kind="logbook", options={"path": str(book)}))
    ticket = ordered(bot)
    deliver()
    assert (book.read_text(), fresh(ticket).reference) == (Order.objects.get().title, "page 1")
