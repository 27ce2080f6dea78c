import pytest

from bots.models import Bot, Message, Poster, Reply
from tests.support.pipeline import picture, receive, send
from tests.support.staff import signed_in
from tickets.models import MessageContext, Ticket


def make_ticket(*messages):
    url = f"/admin/bots/conversation/{messages[0].conversation_id}/act/ticket/"
    return signed_in("dispatcher").post(url, {"message": [each.pk for each in messages]}).json()


def test_ticked_messages_become_one_ticket_with_their_senders_and_photos(bot):
    first, second = send(bot, "that thing again, you know"), send(bot, photos=[picture()], sender="bob")
    assert not Ticket.objects.exists()
    answer, ticket = make_ticket(first, second), Ticket.objects.get()
    assert answer == {"next": f"/admin/tickets/ticket/{ticket.pk}/change/"}
    assert (ticket.description, ticket.status) == (first.text, "incomplete")
    assert (ticket.senders, len(ticket.photos)) == (["amy", "bob"], 1)
    assert ticket.taken_by.startswith("dispatcher")
    assert {(each.status, each.outcome["ticket"]) for each in Message.objects.all()} == {("SAVED", ticket.pk)}
    assert not MessageContext.objects.exists()
    assert not Reply.objects.exists()


def test_a_second_click_makes_no_second_ticket(bot):
    message = send(bot, "that thing again, you know")
    make_ticket(message)
    assert f"ticket #{Ticket.objects.get().pk}" in make_ticket(message)["error"]


def test_a_message_that_intake_has_yet_to_read_is_left_to_it(bot):
    assert "still reading" in make_ticket(receive(bot, "The lift in building 3 is broken"))["error"]


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ("{}: the light is broken", "building 3 lobby"),
        ("{}: the light is broken", "Heron Pavilion"),
        ("{}：灯坏了", "3栋一楼大堂"),
        ("{}：灯坏了", "听雨轩"),
    ],
)
def test_a_posters_place_becomes_the_tickets_even_if_it_is_new_to_the_reader(bot, written, place):
    web = Bot.objects.create(slug="web", platform="web", settle_seconds=0)
    Poster.objects.create(bot=web, place=place)
    assert send(web, written.format(place), is_direct=True).status == "SAVED"
    assert Ticket.objects.get().location == place
