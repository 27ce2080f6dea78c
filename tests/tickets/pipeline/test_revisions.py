from tests.support.pipeline import picture, send
from tests.tickets.pipeline.helpers import let_replies_settle, said, tickets
from tickets.models import MessageContext


def test_a_recalled_fault_leaves_the_context_and_is_not_asked_about(bot):
    bot.settle_seconds = 600
    bot.save()
    send(bot, "灯坏了", message_id="1")
    assert send(bot, kind="recall", message_id="1").status == "CANCELLED"
    let_replies_settle(bot)
    assert not MessageContext.objects.exists()
    assert said() == []


def test_a_recalled_photo_leaves_the_rest_of_the_context(bot):
    send(bot, "灯坏了")
    send(bot, photos=[picture()], message_id="2")
    assert said(send(bot, kind="recall", message_id="2")) == []
    send(bot, "3-201")
    assert [(ticket.description, ticket.photos) for ticket in tickets()] == [("灯坏了", [])]


def test_an_edit_can_complete_the_context(bot):
    send(bot, "灯坏了", message_id="1", photos=[picture()])
    assert send(bot, "3-201马桶堵了", kind="edit", message_id="1").status == "SAVED"
    (ticket,) = tickets()
    assert (ticket.location, len(ticket.photos)) == ("3-201", 1)
    assert "灯" not in ticket.description


def test_noise_that_is_edited_into_a_report_is_read_once(bot):
    send(bot, "早", message_id="1")
    assert send(bot, "3-201马桶堵了", kind="edit", message_id="1").status == "SAVED"
    send(bot, kind="recall", message_id="1")
    assert [ticket.flag for ticket in tickets()] == ["recalled"]


def test_a_change_to_a_ticketed_message_flags_the_ticket(bot):
    send(bot, "3-201的灯坏了", message_id="1")
    send(bot, "3-301的灯坏了", kind="edit", message_id="1")
    assert [(ticket.flag, ticket.location) for ticket in tickets()] == [("edited", "3-201")]
    send(bot, kind="recall", message_id="1", sender="moderator")
    assert [(ticket.flag, ticket.status) for ticket in tickets()] == [("recalled", "draft")]


def test_an_edit_into_an_emergency_raises_it(bot):
    send(bot, "3-201的插座坏了", message_id="1")
    assert "119" in said(send(bot, "3-201的插座着火了", kind="edit", message_id="1"))[0]
    assert any(ticket.emergency for ticket in tickets())
