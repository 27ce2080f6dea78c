from dataclasses import replace

import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.rules.actions import Outcome, Reply
from tickets.intake.rules.state import TicketStatus


@pytest.mark.parametrize("words", ["不用来了，已经好了", "never mind, it works now", "取消报修", "cancel #1"])
def test_the_sender_can_cancel_and_nobody_else(words):
    chat = Chat("3-201灯坏了")
    chat.say(words, by="b")
    assert chat.live

    assert chat.say(words) is Outcome.CANCELLED
    assert chat.live == []


def test_of_several_tickets_the_named_one_is_cancelled():
    chat = Chat("3-201灯坏了 马桶也堵了", "马桶通了 灯还得来修")

    assert chat.only.fault.things == ("light",)


@pytest.mark.parametrize("words", ["please get it fixed", "it's not fixed", "还没修好", "修好了吗"])
def test_speaking_of_a_fix_cancels_nothing(words):
    assert Chat("flat 3 tap is dripping", words).live


@pytest.mark.parametrize("words", ["修得怎么样了", "any update?"])
def test_a_status_question_is_answered_and_opens_nothing(words):
    chat = Chat("3-201灯坏了")

    assert chat.say(words, days=1) is Outcome.REPLIED
    assert (chat.said[-1].reply, chat.said[-1].tickets) == (Reply.STATUS, (chat.only,))


@pytest.mark.parametrize("words", ["still broken", "还是不亮"])
def test_still_broken_reopens_a_resolved_ticket(words):
    chat = Chat("3-201灯坏了")
    chat.tickets[chat.only.key] = replace(chat.only, status=TicketStatus.RESOLVED)

    chat.say(words, days=1)

    assert (chat.said[-1].reply, len(chat.tickets), chat.only.status) == (
        Reply.REOPENED,
        1,
        TicketStatus.DRAFT,
    )


def test_neighbours_share_a_ticket_for_a_shared_place():
    chat = Chat("5号楼电梯坏了")
    chat.say("5栋电梯不动了", by="b", photos=("p",))
    chat.say("+1", by="c")
    chat.say("+1", by="d", minutes=61)

    assert (chat.only.reporters, chat.only.photos) == (("a", "b", "c"), ("p",))


def test_a_correction_or_a_cancellation_detaches_only_that_reporter():
    chat = Chat("Tower A lift is broken")
    chat.say("same here", by="b")
    chat.say("+1", by="c")
    chat.say("sorry, I meant Tower B", by="b")
    chat.say("never mind", by="c")

    assert [(ticket.fault.place.building, ticket.reporters) for ticket in chat.live] == [
        ("a", ("a",)),
        ("b", ("b",)),
    ]


def test_reports_about_one_flat_are_never_merged():
    chat = Chat("3-201马桶堵了")
    chat.say("3-201马桶堵了", by="b")

    assert len(chat.live) == 2


def test_mine_too_takes_over_the_fault_but_not_the_flat():
    chat = Chat("3-602没水了")

    assert chat.say("我家也是", by="b") is Outcome.NEED_MORE_INFO
    chat.say("3-701", by="b")

    assert chat.places == ["3-602", "3-701"]
    assert "没水" in chat.live[1].fault.description
    assert "602" not in chat.live[1].fault.description


def test_a_complaint_names_nobody_in_the_group():
    ticket = Chat("I'm in 203 and 303 stomps around all night").only

    assert (ticket.fault.place.text, ticket.place_for_group) == ("303", "")
    assert "303" not in ticket.fault.title


def test_an_emergency_is_saved_at_once_and_the_answer_locates_it():
    chat = Chat("I can smell gas")
    assert [(say.reply, say.ask_place) for say in chat.said] == [(Reply.SAFETY, True)]

    chat.say("flat 9")

    assert (chat.places, chat.only.fault.emergency) == (["flat 9"], True)


@pytest.mark.parametrize(
    "texts", [["6栋电梯停了", "我还在里面"], ["the lift has stopped", "we're still inside"]]
)
def test_a_stopped_lift_becomes_an_emergency_when_somebody_is_in_it(texts):
    chat = Chat(*texts)

    assert chat.only.fault.emergency
    assert chat.said[-1].reply is Reply.SAFETY
