"""Nothing is cancelled, moved or reopened on a guess."""

import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.rules.actions import News


@pytest.mark.parametrize(
    ("report", "question", "answer"),
    [
        ("the tap is leaking in flat 4B", "Shall we call before we come?", "no need, thanks"),
        ("3-201的灯坏了", "门禁密码？", "1234"),
        ("3-201的灯坏了", "明天上午十点上门可以吗？", "改成下午3点"),
        ("3-201的灯坏了", "需要先打电话吗？", "不用了"),
    ],
)
@pytest.mark.parametrize("quotes", [True, False])
def test_an_answer_to_staff_is_only_kept_on_the_ticket(report, question, answer, quotes):
    chat = Chat(report)
    before = chat.set_status("approved")
    chat.say(question, by="staff", quoting=chat.last, minutes=5)
    chat.say(answer, quoting=chat.last if quotes else None, minutes=1)

    assert (chat.only.status, chat.only.fault) == (before.status, before.fault)
    assert chat.last.id in chat.only.messages
    assert chat.news == [News.ANSWERED]


@pytest.mark.parametrize(
    ("report", "question", "answer"),
    [
        ("the tap is leaking in flat 4B", "has anyone seen my parcel?", "it's with flat 7A"),
        ("the tap is leaking in flat 4B", "shall I bring the ladder back?", "no need"),
        ("3-201的灯坏了", "晚上一起吃饭吗", "算了"),
    ],
)
def test_talk_with_a_neighbour_changes_nothing(report, question, answer):
    chat = Chat(report)
    before = chat.only
    chat.say(question, by="b", minutes=1)
    chat.say(answer, quoting=chat.last, minutes=1)

    assert chat.only == before


def test_still_broken_reopens_the_ticket_whose_notice_it_quotes():
    chat = Chat("the tap is leaking in flat 4B")
    resolved = chat.set_status("resolved")
    chat.say("the bedroom light is broken in flat 4B", hours=2)
    newer = chat.only
    chat.say("still broken", quoting=chat.notice_of(resolved), minutes=5)

    assert chat.tickets[resolved.key].is_open
    assert chat.tickets[newer.key] == newer


@pytest.mark.parametrize(
    ("report", "text", "reopens"),
    [
        ("the tap is leaking in flat 4B", "nobody came", True),
        ("3-201的灯坏了", "没好", True),
        ("3-201水管漏水", "又漏了", True),
        ("the tap is leaking in flat 4B", "I'm still out, will check tonight", False),
        ("the tap is leaking in flat 4B", "thanks!", False),
    ],
)
def test_only_words_about_the_fault_reopen_it(report, text, reopens):
    chat = Chat(report)
    resolved = chat.set_status("resolved")
    chat.say(text, quoting=chat.notice_of(resolved), minutes=30)

    assert [ticket.is_open for ticket in chat.tickets.values()] == [reopens]


@pytest.mark.parametrize(("text", "by"), [("通了，谢谢", "a"), ("3-201的马桶已经修好了", "staff")])
def test_fixed_proposes_to_resolve_an_approved_ticket(text, by):
    chat = Chat("3-201马桶堵了")
    chat.set_status("approved")
    chat.say(text, by=by, hours=1)

    assert (chat.only.status, chat.news) == ("approved", [News.FIXED])


def test_a_cancellation_can_be_taken_back():
    chat = Chat("the tap is leaking in flat 4B", "never mind, it works now")
    assert not chat.live
    chat.say("sorry, please come after all", minutes=10)

    assert len(chat.tickets) == len(chat.live) == 1
