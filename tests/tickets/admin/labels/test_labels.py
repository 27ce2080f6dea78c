import io
import json

import pytest
from django.core.management import CommandError, call_command

from bots.models import Bot, Message
from tests.support.pipeline import picture, send
from tests.support.staff import signed_in
from tests.tickets.admin.review.helpers import LIST, press, report
from tests.tickets.pipeline.helpers import ago
from tickets.intake import evaluation
from tickets.models import ConversationSettings, Ticket


@pytest.fixture
def desk(bot):
    return signed_in("dispatcher", bot)


def exported(client):
    response = client.get(f"{LIST}export.jsonl")
    return [json.loads(line) for line in response.text.splitlines()] if response.status_code == 200 else []


def wrong(cases):
    score = evaluation.score(map(evaluation.Conversation.model_validate, cases))
    return [failure.case.id for failure in score.failures]


def test_a_correction_comes_back_from_evaluate_as_the_readers_mistake(bot, desk, tmp_path):
    wang = {"sender": "wxid_wang", "sender_name": "5-602 王姐"}
    ticket = report(bot, "3-201的灯坏了，电话13812345678", sent_at=ago(minutes=9), photos=[picture()], **wang)
    send(bot, "@5-602 王姐 早啊", sender="li", sender_name="老李", sent_at=ago(minutes=8))
    send(bot, "谢谢", sent_at=ago(minutes=4), **wang)
    send(bot, "哈哈哈", sender="li", sent_at=ago(minutes=3))
    press(desk, ticket, "save", location="3-301", category="building")
    send(bot, "不对，是3-401", **wang)
    press(desk, report(bot, "7-101马桶堵了"), "approve")

    call_command("labels", tmp_path / "mine.jsonl", stderr=io.StringIO())
    call_command("evaluate", tmp_path / "mine.jsonl", stdout=(printed := io.StringIO()))

    (case,) = exported(desk)
    assert case == json.loads((tmp_path / "mine.jsonl").read_text())
    assert case["messages"] == [
        {"sender": "resident1", "name": "5-602", "text": "3-201的灯坏了，电话***", "photos": 1},
        {"sender": "resident1", "name": "5-602", "text": "谢谢", "after": pytest.approx(300, abs=60)},
    ]
    assert case["tickets"] == [
        {
            "intent": "repair",
            "location": ["3", "301"],
            "not_location": ["201"],
            "category": "building",
            "reporters": ["resident1"],
            "photos": 1,
        }
    ]
    assert "got repair at '3-201'" in printed.getvalue()
    assert "conversations/zh 0 of 1" in " ".join(printed.getvalue().split())


def test_rejected_and_hand_filed_tickets_are_mistakes_and_a_refusal_with_reasons_is_not(bot, desk):
    noise = report(bot, "3-201的灯坏了")
    press(desk, noise, "reject", note="a joke")
    press(desk, report(bot, "3-202的灯坏了"), "reject", note="bulbs are yours to change", share_reason="on")
    missed = send(bot, "那个东西又那样了", sender="zed")
    desk.post(f"/admin/bots/conversation/{missed.conversation_id}/act/ticket/", {"message": missed.pk})
    filed = Ticket.objects.latest("id")
    assert len(exported(desk)) == 1  # it is not complete yet
    press(desk, filed, "save", location="南门")

    rejected, by_hand = cases = exported(desk)

    assert (rejected["kind"], rejected["note"], rejected["tickets"]) == ("rejected", "a joke", [])
    assert (by_hand["kind"], by_hand["tickets"][0]["location"]) == ("filed by hand", ["南门"])
    assert wrong(cases) == [f"ticket-{noise.pk}", f"ticket-{filed.pk}"]


def test_a_reader_that_agrees_with_staff_is_right_whatever_surrounded_the_ticket(bot, desk):
    def edited_and_put_back(ticket):
        press(desk, ticket, "save", intent="request")
        press(desk, ticket, "save", intent="repair")

    report(bot, "8-801马桶堵了", sender="amy", sent_at=ago(days=2))
    edited_and_put_back(report(bot, "我家灯坏了", sender="amy"))  # at the remembered home

    unreviewed = report(bot, "Flat 4B the boiler is broken", sender="bo")
    edited_and_put_back(report(bot, "also the kitchen tap is leaking", sender="bo"))

    first = report(bot, "5号楼电梯坏了", sender="cy", sender_name="小陈")
    send(bot, "+1", sender="di")
    send(bot, "@小陈 吃了吗", sender="ed")
    send(bot, "电梯一直停在3楼", sender="cy")
    twin = report(bot, "5号楼电梯坏了", sender="fay", conversation="g2")
    press(desk, twin, "merge", other=str(first.pk))
    edited_and_put_back(first)

    ConversationSettings.objects.create(conversation=twin.conversation, default_building="9号楼")
    edited_and_put_back(report(bot, "楼道灯坏了", conversation="g2"))

    cases = exported(desk)
    assert len(cases) == 4
    assert wrong(cases) == []
    assert [label.get("optional", False) for label in cases[1]["tickets"]] == [False, True]
    assert cases[2]["messages"][2]["text"] == "@resident1 吃了吗"
    press(desk, unreviewed, "reject")
    assert len(wrong(exported(desk))) == 1


def test_words_that_staff_struck_out_must_not_come_back(bot, desk):
    ticket = report(bot, "3-201的灯坏了", sender="amy")
    send(bot, "一直在闪", sender="amy")
    ticket.refresh_from_db()
    kept, struck = ticket.description.split("；")
    press(desk, ticket, "save", description=kept)
    (case,) = exported(desk)
    assert (case["tickets"][0]["about"], case["tickets"][0]["not_about"]) == ([kept], [struck])
    assert wrong([case])


def test_gaps_in_time_decide_a_case():
    label = {"intent": "repair", "location": ["201"], "reporters": ["a"]}
    cases = [
        {"id": str(gap), "lang": "zh", "tickets": [label]}
        | {"messages": [{"text": "3-201"}, {"text": "马桶堵了", "after": gap}]}
        for gap in (60, 7200)
    ]
    assert wrong(cases) == ["7200"]


def test_staff_export_only_their_own_bots_and_hear_when_there_is_nothing(bot, desk):
    other = Bot.objects.create(slug="other", platform="api", settle_seconds=0)
    ticket = report(other, "3-201的灯坏了")
    press(signed_in("owner"), ticket, "reject")

    assert "Nothing to export" in desk.get(f"{LIST}export.jsonl", follow=True).text
    assert len(exported(signed_in("read_only", other))) == 1
    with pytest.raises(CommandError, match="no bot 'nope'"):
        call_command("labels", bot="nope")
    Message.objects.all().delete()
    call_command("labels", stderr=(printed := io.StringIO()))
    assert f"messages are gone or too many: #{ticket.pk}" in printed.getvalue()
