"""One matter is one ticket, all day long."""

import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.rules import state
from tickets.intake.rules.actions import News


def idle_talk(chat):
    for index, text in enumerate(["morning all", "anyone up for football on Sunday?", "哈哈哈", "👍"]):
        chat.say(text, by=f"idler{index}", minutes=40)


@pytest.mark.parametrize(
    ("report", "chaser", "by"),
    [
        ("3-201楼道的灯坏了", "早上报的灯还是黑的", "a"),
        ("the extractor fan in flat 12 has stopped working", "did anyone come about our fan?", "a"),
        ("the lift in C is out of order", "any news on the lift in C? still out", "b"),
    ],
)
def test_a_chaser_reaches_its_ticket_hours_later(report, chaser, by):
    chat = Chat(report)
    idle_talk(chat)
    chat.say(chaser, by=by)

    assert chat.last.id in chat.only.messages
    assert chat.news == [News.CHASED]


def test_a_neighbour_who_agrees_is_a_reporter_and_their_flat_is_no_job():
    chat = Chat("the main entrance door of Block A won't close")
    chat.say("yes, the closer's gone", by="b", name="Sam (Flat 12)", minutes=2)

    assert chat.only.reporters == ("a", "b")
    assert "12" not in chat.only.fault.place.text


def test_a_place_may_come_an_hour_later():
    chat = Chat("our boiler is not working")
    chat.say("morning all", by="b", minutes=20)
    chat.say("flat 14", minutes=40)

    assert chat.places == ["flat 14"]


def test_a_partner_may_give_the_place_and_is_no_reporter():
    chat = Chat("our shower is leaking")
    chat.say("he's on a call, we're A412", by="b", minutes=5)

    assert chat.places == ["A412"]
    assert (chat.only.reporters, [each.sender for each in chat.only.witnesses]) == (("a",), ["b"])


def test_the_flat_of_somebody_who_is_addressed_is_not_the_senders():
    chat = Chat()
    chat.say("@5-602 老李 我家马桶堵了", at_sign=("5-602 老李",))

    assert not chat.live
    assert [context.place for context in chat.contexts.values()] == [None]


def test_flats_without_one_supply_stay_tickets_of_their_own_in_one_incident():
    chat = Chat("3-201停水了")
    chat.say("3-502也没水了", by="b", minutes=2)
    chat.say("3-603的马桶堵了", by="c", minutes=2)

    assert chat.places == ["3-201", "3-502", "3-603"]
    assert [chat.incidents.get(ticket.key) for ticket in chat.live] == [1, 1, None]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Hi all, the balcony door won't lock in flat 4B, thanks", "Balcony door won't lock"),
        ("物业你好，5号楼电梯停运了", "电梯停运了"),
    ],
)
def test_a_title_says_what_is_wrong_and_the_description_keeps_the_sentence(text, title):
    fault = Chat(text).only.fault

    assert fault.title == title
    assert fault.place.text.removesuffix(" balcony") in fault.description


def test_what_a_message_is_compared_with_stays_bounded():
    chat = Chat()
    for flat in range(3 * state.LATEST_TICKETS):
        chat.say(f"the tap is leaking in flat {101 + flat}", by=f"resident{flat}")
    seen = chat.state(chat.last)

    assert len(chat.tickets) == 3 * state.LATEST_TICKETS
    assert len(seen.tickets) <= state.LATEST_TICKETS + 1
    assert len(seen.recent) <= state.RECENT_MESSAGES + 1


@pytest.mark.parametrize("text", ["马桶堵了", "空调坏了", "the light is broken"])
def test_a_fault_that_neighbours_had_in_their_own_flats_is_still_asked_about(text):
    chat, outcomes = Chat(), set()
    for flat in range(1, 13):
        outcomes.add(chat.say(text, by=f"resident{flat}"))
        chat.say(f"{flat}-101", by=f"resident{flat}")

    assert (outcomes, len(chat.live)) == ({"NEED_MORE_INFO"}, 12)


def test_a_plain_report_is_acted_on_whatever_stands_before_it():
    chat = Chat("3-201的灯坏了", "5号楼电梯坏了")
    chat.say("马桶堵了", by="b")

    assert chat.say("灯坏了", by="c") == "NEED_MORE_INFO"
    assert chat.places == ["3-201", "5号楼电梯"]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("6-704 阿May", "卫生间吊顶在滴水，楼上804一洗澡就厉害", "6-704卫生间"),
        ("Ann B-704", "The bathroom ceiling is leaking. Must be from 804", "B-704 bathroom"),
        ("7-3301 周老师", "屋顶漏水了，我是顶楼", "7-3301"),
        ("Marlon 709", "my boiler is broken", "709"),
        ("Mitch U41", "my boiler is broken", "U41"),
        ("Walt 204 Larkspur", "my boiler is broken", "204 Larkspur"),
    ],
)
def test_a_fault_at_home_is_at_the_nicknames_flat_whatever_explains_it(name, text, place):
    chat = Chat()
    chat.say(text, name=name)

    assert chat.places == [place]


def test_an_outage_does_not_join_the_senders_old_ticket_about_a_related_thing():
    chat = Chat("1-502的水龙头漏水")
    chat.say("1-1203停水了", by="b", days=4)
    chat.say("1-502也没水了，正做饭呢", minutes=2)

    assert chat.places == ["1-502", "1-1203", "1-502"]
