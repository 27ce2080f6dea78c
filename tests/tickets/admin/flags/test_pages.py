from bots.models import Bot
from tests.support.pipeline import drain, send
from tests.support.staff import signed_in
from tests.tickets.admin.review.helpers import report, url
from tests.tickets.flagging import flagged
from tests.tickets.pipeline.helpers import said
from tickets.admin.flags import queue
from tickets.admin.flags.page import flag_url
from tickets.models import Flag, Ticket


def test_dangers_stand_on_top_and_none_is_cut_off(bot, monkeypatch):
    monkeypatch.setattr(queue, "SHOWN", 2)
    flagged(bot, "hm")
    flagged(bot, "a person please", "direct")
    dangers = [flagged(bot, f"whiff {number}", "danger") for number in range(3)]
    page = signed_in("dispatcher", bot).get("/admin/")
    assert page.context["flags"].flags == dangers
    assert "Show all 5" in page.text


def test_a_flag_is_shown_among_its_neighbours(bot):
    send(bot, "good morning all", sender="bo")
    flag = flagged(bot, "it did it again")
    send(bot, "haha", sender="cy")
    lines = signed_in("dispatcher", bot).get(flag_url(flag.pk)).context["lines"]
    assert [line.message.text for line in lines] == ["good morning all", "it did it again", "haha"]


def test_each_verdict_opens_the_next_flag_unless_a_ticket_calls_for_a_decision(bot):
    desk, done = signed_in("dispatcher", bot), report(bot, "3-201的灯坏了")
    Ticket.objects.update(status="resolved")
    joke, chaser, fault = (flagged(bot, text) for text in ("我人麻了", "那个呢", "5-502那个东西"))

    def press(flag, action, **typed):
        return desk.post(flag_url(flag.pk), {"do": action, **typed})

    assert press(joke, "dismiss").url == flag_url(chaser.pk)
    assert "Give the number" in press(chaser, "attach", other="nine").text
    assert press(chaser, "attach", other=f" #{done.pk}").url == url(done)
    assert press(fault, "file").url == "/admin/"
    assert "already been seen to" in press(fault, "file").text


def test_somebody_who_waits_is_answered_from_their_flag(bot):
    flag = flagged(bot, "can I speak to a person?", "direct")
    signed_in("dispatcher", bot).post(flag_url(flag.pk), {"do": "reply", "letter": "Dee here."})
    drain()
    assert (said(), Flag.objects.get().state) == (["Dee here."], "answered")


def test_dismissing_many_spares_a_danger(bot):
    ticked = [flagged(bot, "hm", reason).pk for reason in ("report", "danger", "unread")]
    page = signed_in("dispatcher", bot).post(
        "/admin/tickets/flag/dismiss/", {"flag": [*ticked, "x"]}, follow=True
    )
    assert "2 messages were dismissed." in page.text
    assert Flag.objects.waiting().get().reason == "danger"


def test_roles_cover_flags(bot):
    flag = flagged(bot, "it did it again")
    reader = signed_in("read_only", bot)
    stranger = signed_in("dispatcher", Bot.objects.create(slug="other", platform="api"))
    assert "it did it again" in reader.get(flag_url(flag.pk)).text
    assert reader.post(flag_url(flag.pk), {"do": "dismiss"}).status_code == 403
    assert reader.post("/admin/tickets/flag/dismiss/", {"flag": flag.pk}).status_code == 403
    assert stranger.get(flag_url(flag.pk)).status_code == 404
    assert "it did it again" not in stranger.get("/admin/").text
    stranger.post("/admin/tickets/flag/dismiss/", {"flag": flag.pk})
    assert Flag.objects.get().is_waiting
