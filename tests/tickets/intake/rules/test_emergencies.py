import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.rules.actions import Reply


@pytest.mark.parametrize(
    ("text", "hazard"),
    [
        ("I can smell gas, be careful everyone", "gas"),
        ("有煤气味，大家小心", "gas"),
        ("GAS!!!", "gas"),
        ("FIRE get out now", "fire"),
        ("煤汽味很大", "gas"),
        ("10-1801厨房燃气味特别重", "gas"),
        ("3栋 gas leak", "gas"),
        ("can anyone else smell gas in the stairwell of A?", "gas"),
        ("推不上去 一推就跳 还有股糊味", "fire"),
        ("Huele mucho a gas, ayuda", "gas"),
        ("Il y a le feu dans la cave", "fire"),
        ("water is coming through the light fitting", "electric"),
        ("a pipe has burst and the corridor is flooding", "flood"),
        ("电梯里有人被困了", "trapped"),
        ("the lift has stopped with me and the baby in it", "trapped"),
    ],
)
def test_a_present_hazard_raises_the_alarm_whatever_else_is_said(text, hazard):
    chat = Chat(text)

    assert (chat.only.fault.emergency, chat.only.fault.hazard) == (True, hazard)
    assert [post.say.reply for post in chat.posts] == [Reply.SAFETY]


@pytest.mark.parametrize(
    "text",
    [
        "our cat is missing, she may be trapped in someone's shed",
        "nearly set the kitchen on fire doing the tadka",
        "my mouth is on fire",
        "the lift has stopped on 3",
        "there is a fire drill on Thursday at ten",
        "这首歌火了",
        "明天下午消防演习",
    ],
)
def test_a_look_alike_raises_none(text):
    chat = Chat(text)

    assert not any(ticket.fault.emergency for ticket in chat.tickets.values())
    assert Reply.SAFETY not in [post.say.reply for post in chat.posts]


@pytest.mark.parametrize("text", ["We're outside, all good", "never mind", "不用来了，已经好了"])
def test_only_staff_close_an_emergency(text):
    chat = Chat("I can smell gas in flat 12")
    chat.say(text, minutes=3)

    assert chat.only.fault.emergency
    assert chat.last.id in chat.only.messages


def test_another_fault_after_an_emergency_is_a_ticket_of_its_own():
    chat = Chat("I can smell gas in flat 12")
    chat.say("also the toilet is blocked", minutes=2)

    assert [ticket.fault.emergency for ticket in chat.live] == [True, False]
    assert "toilet" not in chat.live[0].fault.description


def test_a_neighbour_who_smells_it_too_joins_the_emergency():
    chat = Chat("strong smell of gas in the Tower B lobby")
    chat.say("I can smell gas there too", by="b", minutes=1)

    assert chat.only.reporters == ("a", "b")


def test_a_routine_ticket_can_become_an_emergency():
    chat = Chat("the lift in C is out of order")
    chat.set_status("approved")
    chat.say("someone is trapped in the lift in C", minutes=5)

    assert chat.only.fault.emergency
