from tests.bots.chat.fixtures import configure, conversation
from tests.support.pipeline import send
from tests.support.staff import signed_in


def test_staff_see_the_gauge_and_its_history_and_can_refill(talker, admin_client):
    send(configure(talker, energy_cost=30), "hello")
    page = f"/admin/bots/conversation/{conversation().pk}/"
    assert "70 / 100" in admin_client.get("/admin/bots/conversation/").text
    assert "Spent on an answer" in admin_client.get(f"{page}change/").text
    admin_client.post(f"{page}press/refill/")
    history = admin_client.get("/admin/bots/energychange/", {"conversation": conversation().pk})
    assert [row.reason for row in history.context["cl"].result_list] == ["refilled", "spent"]


def test_a_viewer_sees_the_gauge_and_cannot_refill(talker):
    send(talker, "hello")
    client = signed_in("read_only")
    page = f"/admin/bots/conversation/{conversation().pk}/"
    text = client.get(f"{page}change/").text
    assert ("99 / 100" in text, "press/refill" in text) == (True, False)
    assert client.post(f"{page}press/refill/").status_code == 403


def test_a_passive_bot_s_conversation_has_no_gauge(talker, admin_client):
    send(configure(talker, message_handler_type="passive"), "hello")
    assert "<meter" not in admin_client.get(f"/admin/bots/conversation/{conversation().pk}/change/").text
