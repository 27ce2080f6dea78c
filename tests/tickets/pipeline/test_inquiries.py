import pytest

from tests.fakes.model import fails
from tests.support.pipeline import picture, send
from tests.tickets.pipeline.helpers import let_replies_settle, said, tickets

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
    send(talker, QUESTION, mentioned=True)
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


def test_a_question_about_a_photo_may_be_repeated_and_is_replied(talker, model):
    model.default = ["A cat."]
    asked = [send(talker, "what is this?", mentioned=True, photos=[picture()]) for _ in range(2)]
    assert ([each.status for each in asked], said()) == (["REPLIED"] * 2, ["A cat."] * 2)


@pytest.mark.parametrize("text", ["今天天气怎么样？", "tell me a joke", "what does @fees.md say?"])
def test_what_is_said_to_the_agent_after_a_report_is_answered_and_stays_off_the_ticket(talker, model, text):
    model.default = ["ok"]
    send(talker, "3-201的灯坏了")
    before = tickets()[0].description
    assert send(talker, text, mentioned=True).status == "REPLIED"
    assert ([ticket.description for ticket in tickets()], said()[-1]) == ([before], "ok")


def test_a_question_about_the_fault_is_answered_too(talker, model):
    model.default = ["Turn it clockwise."]
    send(talker, "The kitchen tap in Flat 4B is leaking")
    send(talker, "how do I turn off the tap?", mentioned=True)
    assert "Turn it clockwise." in said()
