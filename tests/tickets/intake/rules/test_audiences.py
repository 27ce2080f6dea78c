"""What a live group, a quiet one and a direct chat are told, and what goes to staff instead."""

import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.place import Source
from tickets.intake.reader import BuiltinReader
from tickets.intake.rules.actions import Manner, Reply
from tickets.intake.rules.state import Audience


def told(chat):
    return [(say.reply, say.manner) for say in chat.said if say.manner is not Manner.SILENT]


def test_a_live_group_gets_one_post_for_a_ticket_and_reactions_for_the_rest():
    chat = Chat("5号楼电梯坏了")
    chat.say(photos=("p1",))
    chat.say("+1", by="b")

    assert told(chat) == [
        (Reply.SAVED, Manner.POST),
        (Reply.UPDATED, Manner.REACTION),
        (Reply.JOINED, Manner.REACTION),
    ]


def test_a_quiet_group_gets_no_post_but_a_safety_text():
    chat = Chat("the tap is leaking", "flat 4B", audience=Audience.QUIET)
    assert chat.places == ["flat 4B"]
    assert {manner for _, manner in told(chat)} == {Manner.REACTION}

    chat.say("I can smell gas in flat 9", by="b")
    assert [post.say.reply for post in chat.posts] == [Reply.SAFETY]


def test_a_quiet_desk_answers_what_is_addressed_to_it():
    chat = Chat(audience=Audience.QUIET)
    chat.say("the tap is leaking in flat 4B", to_desk=True)

    assert told(chat) == [(Reply.SAVED, Manner.POST)]


@pytest.mark.parametrize("text", ["can I speak to a person?", "转人工"])
def test_a_direct_chat_is_told_once_that_a_person_will_look(text):
    chat = Chat(audience=Audience.DIRECT)
    chat.say(text, to_desk=True)
    chat.say(text, to_desk=True, minutes=5)

    assert set(chat.reasons) == {"direct"}
    assert told(chat) == [(Reply.PASSED_ON, Manner.POST)]


def test_an_unknown_language_goes_to_staff_and_not_to_the_group():
    chat = Chat("El grifo de la cocina no deja de gotear desde ayer")

    assert (chat.reasons, chat.said, chat.tickets) == (["unread"], [], {})


@pytest.mark.parametrize(
    ("text", "places"),
    [("no hot water in flat 12", ["flat 12"]), ("the light is broken", ["Lobby"]), ("你好", [])],
)
def test_a_posters_place_is_only_a_default(text, places):
    chat = Chat(audience=Audience.DIRECT, poster=BuiltinReader().place("Lobby").sourced(Source.POSTER))
    chat.say(text, to_desk=True)

    assert chat.places == places
