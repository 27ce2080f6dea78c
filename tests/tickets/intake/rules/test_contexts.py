from dataclasses import replace
from datetime import timedelta
from itertools import permutations

import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.place import Source
from tickets.intake.reader import BuiltinReader
from tickets.intake.rules.actions import Outcome, Reply
from tickets.intake.rules.state import Context, Ticket, TicketStatus, from_json, to_json

FRAGMENTS = [{"text": "灯坏了"}, {"text": "3-201"}, {"photos": ("p",)}]


@pytest.mark.parametrize("fragments", list(permutations(FRAGMENTS)))
def test_fragments_make_one_ticket_in_any_order(fragments):
    chat = Chat()
    for fragment in fragments:
        chat.say(**fragment)
        chat.say("哈哈哈 5-602", by="b")

    assert (chat.places, chat.only.photos, chat.only.reporters) == (["3-201"], ("p",), ("a",))


def test_a_lone_place_or_photo_is_held_silently():
    chat = Chat()

    assert [chat.say("Flat 4B"), chat.say(photos=("p",))] == [Outcome.HELD, Outcome.HELD]
    assert chat.said == []


def test_the_desk_asks_where_at_most_twice():
    chat = Chat("the tap is dripping", "in the kitchen", "the bathroom", "in the bedroom")

    assert [say.reply for say in chat.said] == [Reply.ASK_PLACE] * 2


def test_a_detail_amends_the_ticket():
    chat = Chat("4-903空调不制冷")

    assert chat.say("面板上显示E5", minutes=29) is Outcome.UPDATED
    assert chat.only.fault.description == "4-903空调不制冷；面板上显示E5"


def test_unknown_words_add_to_a_report_only_straight_after_it():
    chat = Chat("24-506暖气片滴水", "一宿接了小半盆")
    chat.say("今晚吃啥", by="b")
    chat.say("楼下那家面馆")

    assert chat.only.fault.description == "24-506暖气片滴水；一宿接了小半盆"


@pytest.mark.parametrize(
    ("texts", "place"),
    [
        (["3-201的灯坏了", "不对，是3-301"], "3-301"),
        (["3-201的灯坏了", "不对，是3-301的灯坏了"], "3-301"),
        (["3栋201灯坏了", "是405"], "3栋405"),
        (["fan packed up in flat 23", "*32"], "flat 32"),
        (["whiteboard fell off in room 6", "scrap that, it's room 9"], "room 9"),
        (["I'm in 302, my ceiling leaks", "it comes from 402"], "302"),
    ],
)
def test_a_correction_replaces_only_what_it_corrects(texts, place):
    chat = Chat(*texts)

    assert chat.places == [place]
    assert not any(number in chat.only.fault.description for number in ("201", "23", "room 6"))


@pytest.mark.parametrize(
    ("texts", "things"),
    [
        (["10-503 马桶堵了 另外阳台的灯也不亮"], ["toilet", "light"]),
        (["Flat 26: the tap drips and the window won't lock"], ["tap", "window"]),
        (["room 5 shower is clogged", "also the light flickers"], ["shower", "light"]),
        (["3-201空调不制冷 还滴水"], ["aircon"]),
        (["the boiler in flat 3 is dead so there is no hot water"], ["boiler"]),
    ],
)
def test_each_fault_is_one_ticket(texts, things):
    assert [ticket.fault.things[0] for ticket in Chat(*texts).live] == things


def test_a_nickname_locates_a_fault_at_home_and_no_other():
    chat = Chat()
    chat.say("我家马桶堵了", name="3-201 王姐")

    assert (chat.places, chat.only.fault.place.source) == (["3-201"], Source.NICKNAME)
    assert chat.say("路灯不亮", name="5-602 老李", by="b") is Outcome.NEED_MORE_INFO


def test_a_remembered_home_is_used_but_not_told_to_the_group():
    chat = Chat("flat 12 tap is dripping")
    chat.say("my oven won't heat", days=3)

    assert chat.places == ["flat 12", "flat 12"]
    assert [ticket.place_for_group for ticket in chat.live] == ["flat 12", ""]


def test_the_default_building_makes_a_shared_place_enough():
    assert Chat("电梯坏了").live == []
    assert Chat("电梯坏了", default_building=BuiltinReader().place("5号楼")).places == ["5号楼电梯"]


def test_a_repeat_is_a_duplicate_for_a_minute_but_chat_may_repeat():
    chat = Chat("3-201灯坏了", "哈哈")

    assert [chat.say("3-201灯坏了"), chat.say("哈哈")] == [Outcome.DUPLICATE, Outcome.IGNORED]
    assert chat.say("3-201灯坏了", seconds=61) is not Outcome.DUPLICATE
    assert len(chat.live) == 1


def test_an_expired_report_goes_to_staff_with_its_photos_and_its_reader():
    chat = Chat()
    chat.say("the tap is dripping", photos=("p",))
    chat.say("Flat 9", by="b")
    chat.contexts["a"] = replace(chat.contexts["a"], reader="fallback")

    chat.expire(chat.now + timedelta(minutes=30))

    (ticket,) = chat.tickets.values()
    assert (ticket.status, ticket.photos, ticket.reader) == (TicketStatus.INCOMPLETE, ("p",), "fallback")
    assert chat.contexts == {}


def test_state_survives_being_stored():
    chat = Chat("3栋201厨房漏水")
    chat.say("the lift is stuck", by="b", photos=("p",))

    assert from_json(Ticket, to_json(chat.only)) == chat.only
    assert from_json(Context, to_json(chat.contexts["b"])) == chat.contexts["b"]


@pytest.mark.parametrize("words", ["帮我报修", "I need a plumber"])
def test_a_call_for_a_repair_is_asked_what_is_broken(words):
    chat = Chat("flat 12 tap is dripping")
    chat.say(words, days=3)

    assert (len(chat.live), chat.said[-1].reply) == (1, Reply.ASK_FAULT)


def test_a_bare_flat_completes_a_report_hours_later_where_the_desk_is_patient():
    chat = Chat("the light is broken", patience=timedelta(days=3))
    chat.say("4B", hours=2)
    assert chat.places == ["4B"]
