import pytest

from tests.fakes.model import fails
from tests.support.pipeline import picture, send
from tests.tickets.desk.helpers import let_replies_settle, said, tickets

QUESTION = "How much is the monthly parking fee?"


@pytest.fixture(params=["active", "passive"])
def talker(bot, agent, request):
    bot.agent, bot.message_handler_type = agent, request.param
    bot.save()
    return bot


def test_the_agents_answer_takes_the_place_of_the_confirmation(talker, model):
    model.script(["Parking costs 300 a month."])
    assert send(talker, QUESTION).status == "SAVED"
    let_replies_settle(talker)
    assert said() == ["Parking costs 300 a month."]
    assert [(ticket.intent, ticket.answer) for ticket in tickets()] == [("inquiry", said()[0])]


@pytest.mark.parametrize("answer", [[], fails(500)])
def test_the_confirmation_goes_out_if_the_agent_has_no_answer(talker, model, answer):
    model.script(answer)
    send(talker, QUESTION)
    (reply,) = said()
    assert "logged as" in reply
    assert tickets()[0].answer == ""


def test_a_repair_does_not_go_on_to_the_agent(talker, model):
    send(talker, "The light in flat 12 is broken", mentioned=True)
    assert (len(said()), model.requests) == (1, [])


def test_noise_and_a_question_about_a_photo_do(talker, model):
    model.script(["Hello!"], ["A cat."])
    send(talker, "hello there", mentioned=True)
    send(talker, "guess who this is", mentioned=True, photos=[picture()])
    assert said() == ["Hello!", "A cat."]
