from datetime import timedelta

import pytest
from django.utils import timezone

from bots.models import Bot, Reply
from tests.support.pipeline import picture, send
from tests.tickets.actions.helpers import dispatching, fresh, heard, later, report


@pytest.fixture
def ticket(bot):
    bot.staff = ["li"]
    bot.save()
    dispatching(bot, staff_group=bot.conversations.create(external_id="staff"))
    return report(bot, message_id="m1")


def li_says(bot, text, conversation="staff", **fields):
    return send(bot, text, sender="li", sender_name="Li", conversation=conversation, **fields)


def test_a_draft_is_posted_once_and_staff_see_it_through(bot, ticket):
    later(seconds=1)
    later(seconds=1)
    (post,) = heard("staff")
    assert all(piece in post for piece in ("3-201", "灯坏了", f"/approve {ticket.pk}"))

    for command in ("approve", "take", "done", "done"):
        li_says(bot, f"/{command} {ticket.pk}")

    assert [(each.kind, each.who) for each in ticket.events.all()[1:]] == [
        ("approved", "Li"),
        ("taken", "Li"),
        ("resolved", "Li"),
    ]
    assert "cannot be done" in heard("staff")[-1]


def test_a_resident_cannot_use_the_commands(bot, ticket):
    send(bot, f"/done {ticket.pk}", sender="bob")
    send(bot, f"#{ticket.pk} 修好了", sender="bob", conversation="staff")
    assert fresh(ticket).status == "draft"


def test_staff_reach_no_other_bots_ticket(bot, ticket):
    foreign = report(Bot.objects.create(slug="other", platform="api"))
    li_says(bot, f"/done {foreign.pk}")
    assert (fresh(foreign).status, heard("staff")) == ("draft", [f"There is no ticket #{foreign.pk}."])


def test_quoting_the_report_names_the_ticket_and_the_group_hears_it_once(bot, ticket):
    li_says(bot, "/done", conversation="g1", quoted_id="m1")
    assert (fresh(ticket).status, len(heard())) == ("resolved", 2)


def test_quoting_the_post_names_the_ticket(bot, ticket):
    later(seconds=1)
    Reply.objects.filter(conversation__external_id="staff").update(external_id="r1")
    li_says(bot, "我来", quoted_id="r1")
    assert fresh(ticket).taken_by == "Li"


def test_a_number_that_contradicts_the_quote_is_asked_about(bot, ticket):
    other = report(bot, "5-101的马桶堵了", sender="bob")
    li_says(bot, f"/done {other.pk} bulbs changed", conversation="g1", quoted_id="m1")
    assert (fresh(ticket).status, fresh(other).status) == ("draft", "draft")


@pytest.mark.parametrize(
    "words",
    ["{} 修好了", "{}已经修好了，换了灯泡，没问题了", "#{} done", "{} is fixed. New bulb", "工单{}搞定👌"],
)
def test_plain_words_with_a_photo_finish_it(bot, ticket, words):
    li_says(bot, words.format(ticket.pk), photos=[picture()])
    event = ticket.events.last()
    assert (event.kind, event.message.attachments.get().state) == ("resolved", "stored")


@pytest.mark.parametrize(
    "words",
    [
        "{} 修好了吗",
        "{} 还没修好",
        "{} done?",
        "{} done by Friday",
        "{}-201 修好了",
        "{} 修好了一半",
        "修好了",
    ],
)
def test_other_words_finish_nothing(bot, ticket, words):
    li_says(bot, words.format(ticket.pk))
    assert (fresh(ticket).status, heard("staff")) == ("draft", [])


def test_among_residents_a_bare_number_is_a_flat(bot, ticket):
    li_says(bot, f"{ticket.pk} 修好了", conversation="g1")
    assert fresh(ticket).status == "draft"
    li_says(bot, f"#{ticket.pk} 修好了", conversation="g1")
    assert fresh(ticket).status == "resolved"


def test_in_quiet_hours_staff_still_hear_that_it_worked(bot, ticket):
    now = timezone.localtime()
    dispatching(
        bot, quiet_from=(now - timedelta(hours=1)).time(), quiet_until=(now + timedelta(hours=1)).time()
    )
    li_says(bot, "/done", conversation="g1", quoted_id="m1")
    assert len(heard()) == 2
    assert Reply.objects.get(state="pending").subject.endswith("notice")
