from datetime import UTC, datetime, timedelta

import pytest

from tickets.imports.replay import readers
from tickets.imports.replay.player import Setup, UnstaffedDesk, play
from tickets.imports.transcripts.dates import Order
from tickets.imports.transcripts.lines import Line, Transcript
from tickets.intake.reading import Message
from tickets.intake.rules.state import LATEST_TICKETS, OWN_TICKETS, SHARED_TICKETS

START = datetime(2026, 3, 7, tzinfo=UTC)
DAY = 24 * 60


def replay(*said, staff=()):
    """Each is (minutes since the start, sender, text), and then any other fields."""
    lines = [
        Line(n, START + timedelta(minutes=minutes), sender, sender, text, id=str(n), **dict(*more))
        for n, (minutes, sender, text, *more) in enumerate(said, 1)
    ]
    return play(Transcript("test", Order.DMY, lines=lines), Setup(staff=frozenset(staff))).as_json()


@pytest.mark.parametrize(("minutes", "status"), [(29, "draft"), (31, "incomplete")])
def test_a_place_waits_for_its_report_by_the_file_s_clock(minutes, status):
    (ticket,) = replay((0, "王姐", "3-201"), (minutes, "王姐", "灯坏了"))
    assert ticket["status"] == status


def test_a_repeat_is_a_duplicate_only_within_a_minute_of_the_file():
    report = "王姐", "3-201的灯坏了"
    tickets = replay((0, *report), (0.5, *report), (120, *report))
    assert [[each["line"] for each in ticket["messages"]] for ticket in tickets] == [[1, 3]]


def test_chats_do_not_mix_and_a_fault_that_comes_back_next_week_is_a_new_ticket():
    lift = "5号楼电梯坏了"
    tickets = replay((0, "a", lift), (1, "b", "+1", {"chat": "二期"}), (DAY, "c", lift), (8 * DAY, "d", lift))
    assert [(each["id"], each["status"], each["reporters"]) for each in tickets] == [
        (1, "draft", ("a", "c")),
        (2, "draft", ("d",)),
    ]


@pytest.mark.parametrize(
    ("later", "staff", "is_answered"),
    [
        ((5, "小周", "收到，马上安排"), [], True),
        ((5, "Dana", "Noted, I'll send someone"), [], True),
        ((600, "小周", "@王姐 在家吗"), [], True),
        ((3 * DAY, "小周", "好的", {"reply_to": "1"}), [], True),
        ((5, "小周", "好的"), ["小周"], True),
        ((5, "小周", "好的"), [], False),
        ((60, "小周", "今天天气不错"), ["小周"], False),
        ((5, "小周", "@老李 收到"), [], False),
        ((5, "王姐", "收到"), [], False),
        ((5, "老李", "请尽快处理"), [], False),
        ((2 * DAY, "小周", "收到"), [], False),
    ],
)
def test_what_counts_as_an_answer(later, staff, is_answered):
    ticket = replay((0, "王姐", "3-201的灯坏了"), later, staff=staff)[0]
    assert (ticket["unanswered"], bool(ticket["answer"])) == (not is_answered, is_answered)


def test_staff_make_no_tickets_and_answer_the_flat_that_they_name():
    said = (0, "a", "3-201的灯坏了"), (1, "b", "5-602马桶堵了"), (2, "小周", "3-201的灯坏了是吧，马上来")
    assert [each["unanswered"] for each in replay(*said, staff=["小周"])] == [False, True]


def test_a_chat_read_by_several_processes_gives_the_same_tickets(monkeypatch):
    said = [(n, f"{n}-201 业主", text) for n in range(1, 6) for text in ("早", "我家马桶堵了")]
    alone = replay(*said)
    monkeypatch.setattr(readers, "WORTH_SHARING", 1)
    monkeypatch.setattr(readers, "BATCH", 3)
    assert replay(*said) == alone
    assert [each["location"] for each in alone] == [f"{n}-201" for n in range(1, 6)]


def test_what_a_message_is_decided_against_does_not_grow_with_the_chat():
    desk = UnstaffedDesk()
    for n in range(1, 200):
        desk.receive(message := Message(str(n), f"s{n}", START, f"{n % 99 + 1}号楼{n // 99 + 1}单元电梯坏了"))
    assert len(desk.open) > OWN_TICKETS + SHARED_TICKETS + LATEST_TICKETS >= len(desk.state(message).tickets)
