import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import F

from bots.desk import answer
from bots.models import Bot, Message
from bots.privacy.erasure import erase_person
from bots.tokens import issue_token
from common.errors import Refused
from config.models import Retention
from config.retention import apply_retention
from tests.support.pipeline import drain, picture
from tests.support.staff import account
from tests.tickets.admin.review.helpers import report
from tests.tickets.flagging import flagged
from tests.tickets.pipeline.helpers import ago, said
from tickets.actions.actors import Actor, Via
from tickets.actions.flag_verdicts import attach_flag, dismiss_flag, file_flag
from tickets.actions.flags import raise_flag, watch_flags
from tickets.actions.manual_tickets import file_messages
from tickets.intake.rules.state import Reason
from tickets.models import Alert, Flag, Ticket

DEE = Actor(Via.ADMIN, "Dee")


def later(**length):
    Flag.objects.update(due_at=F("due_at") - timedelta(**length))
    Alert.objects.update(created_at=F("created_at") - timedelta(**length))
    watch_flags()


def states():
    return list(Flag.objects.order_by("id").values_list("state", flat=True))


def test_a_filed_flag_is_a_draft_with_its_place_and_photo(bot):
    flag = flagged(bot, "the thing in flat 4B is doing it again, call 07700 900123", photos=[picture()])
    ticket = file_flag(flag=flag, actor=DEE)
    assert (ticket.status, ticket.location.lower(), ticket.senders) == ("draft", "flat 4b", ["amy"])
    assert len(ticket.photos) == 1
    assert "900123" not in ticket.description
    assert (flag.state, flag.ticket, flag.message.outcome["ticket"]) == ("filed", ticket, ticket.pk)


def test_a_second_verdict_is_refused_and_names_the_first(bot):
    flag = flagged(bot, "that noise again")
    seen_by_a_colleague = Flag.objects.get()
    ticket = file_flag(flag=flag, actor=DEE)
    for verdict in (file_flag, dismiss_flag):
        with pytest.raises(Refused, match=f"#{ticket.pk} · Dee"):
            verdict(flag=seen_by_a_colleague, actor=DEE)
    assert Ticket.objects.count() == 1


def test_a_flag_that_was_dismissed_by_mistake_can_still_be_filed(bot):
    flag = flagged(bot, "funny smell by the meters", "danger")
    dismiss_flag(flag=flag, actor=DEE)
    assert file_flag(flag=flag, actor=DEE, emergency=True).awaits_a_taker


def test_an_attached_message_adds_a_reporter_and_never_moves_the_ticket(bot):
    ticket = report(bot, "3-201的灯坏了", sender="bo")
    attach_flag(flag=flagged(bot, "5-502那个也一闪一闪的", photos=[picture()]), ticket=ticket, actor=DEE)
    ticket = Ticket.objects.in_full().get()
    assert (ticket.location, ticket.senders, len(ticket.photos)) == ("3-201", ["bo", "amy"], 1)
    assert "一闪一闪" in ticket.description


def test_an_attached_message_gives_a_missing_place(bot):
    ticket = file_flag(flag=flagged(bot, "灯坏了"), actor=DEE)
    assert ticket.status == "incomplete"
    attach_flag(flag=flagged(bot, "是3-201", "follow_up", sender="bo"), ticket=ticket, actor=DEE)
    assert (ticket.status, ticket.location, ticket.description) == ("draft", "3-201", "灯坏了")


def test_a_ticket_made_by_hand_settles_the_flags_of_its_messages(bot):
    flag = flagged(bot, "that noise again")
    ticket = file_messages(messages=[flag.message], actor=DEE)
    assert list(Flag.objects.values_list("state", "ticket")) == [("settled", ticket.pk)]


def test_a_danger_stays_a_danger_when_its_message_is_flagged_again(bot):
    flag = flagged(bot, "funny smell", "danger")
    with transaction.atomic():
        raise_flag(conversation=flag.conversation, value=replace(flag.value, reason=Reason.DIRECT))
    assert Flag.objects.get().reason == "danger"


def test_flags_expire_but_a_danger_and_a_waiting_person_alert_once(bot):
    for reason in ("report", "follow_up", "unread", "danger", "direct"):
        flagged(bot, f"words of {reason}", reason)
    later(minutes=1)
    assert not Alert.objects.exists()
    later(minutes=2)
    assert "words of danger" in Alert.objects.get(type="alert.danger").text
    later(days=6)
    assert states() == ["waiting"] * 5
    later(days=1)
    assert states() == ["expired"] * 3 + ["waiting"] * 2
    assert sorted(Alert.objects.values_list("type", flat=True)) == ["alert.danger", "alert.waiting"]


def test_a_run_of_dangers_alerts_once_a_pause_and_none_is_left_out(bot):
    first = [flagged(bot, f"smell {number}", "danger").pk for number in range(3)]
    later(minutes=2)
    second = [flagged(bot, "another smell", "danger").pk]
    later(minutes=2)
    assert [each.data["flags"] for each in Alert.objects.order_by("id")] == [first]
    later(minutes=4)
    assert [each.data["flags"] for each in Alert.objects.order_by("id")] == [first, second]


def test_staffs_answer_ends_the_wait_for_a_person_and_no_other_flag(bot):
    waiting = flagged(bot, "转人工", "direct", conversation="dm", is_direct=True)
    flagged(bot, "有点怪味", "danger", conversation="dm", is_direct=True)
    answer(conversation=waiting.conversation, text="您好", by=account("dispatcher"))
    assert states() == ["answered", "waiting"]


def test_erasing_a_person_takes_their_flags_and_what_an_alert_quoted(bot):
    flag = flagged(bot, "a whiff by my door", "danger")
    later(minutes=3)
    erase_person(bot=bot, sender_id=flag.message.member.external_id)
    assert not Flag.objects.exists()
    assert "whiff" not in str(list(Alert.objects.values()))


def test_retention_spares_a_flag_that_waits_and_takes_the_rest(bot):
    kept, gone = (flagged(bot, text, "danger") for text in ("a whiff", "a pong"))
    later(minutes=3)
    dismiss_flag(flag=gone, actor=DEE)
    Message.objects.update(received_at=ago(days=40))
    Alert.objects.update(created_at=ago(days=40))
    Retention.objects.update_or_create(pk=Retention.current().pk or 1, defaults={"message_days": 30})
    apply_retention()
    assert (list(Flag.objects.all()), Alert.objects.count()) == ([kept], 0)


def test_verdicts_join_the_exported_labels(bot, tmp_path):
    file_flag(flag=flagged(bot, "3-201那个东西又那样了"), actor=DEE)
    dismiss_flag(flag=flagged(bot, "@Bo 我人麻了", sender="cy", conversation="g2"), actor=DEE)
    Message.objects.update(outcome={"intent": "noise"})
    call_command("labels", tmp_path / "labels.jsonl")
    cases = [json.loads(line) for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
    assert [(each["kind"], each["messages"][0]["text"], len(each["tickets"])) for each in cases] == [
        ("dismissed report", "@resident2 我人麻了", 0),
        ("flagged", "3-201那个东西又那样了", 1),
    ]


def test_rest_lists_what_waits_and_takes_each_verdict(bot, api):
    ticket = report(bot, "3-201的灯坏了", sender="bo")
    danger = flagged(bot, "有点怪味", "danger")
    chaser = flagged(bot, "那个呢", "follow_up", about=ticket)
    joke = flagged(bot, "我人麻了")
    rows = api.get("/api/v1/flags/?bot=desk&conversation=g1").json()["results"]
    assert [(each["id"], each["message"], each["reason"], each["text"]) for each in rows] == [
        (each.pk, each.message_id, each.reason, each.message.text) for each in (danger, chaser, joke)
    ]
    before = said()

    def post(flag, verdict, **body):
        return api.post(f"/api/v1/flags/{flag.pk}/{verdict}/", body, format="json")

    assert post(joke, "attach").status_code == post(joke, "attach", ticket=ticket.pk + 99).status_code == 400
    assert post(chaser, "attach", ticket=ticket.pk).json()["ticket"] == ticket.pk
    assert post(joke, "dismiss").json()["ticket"] is None
    drain()
    assert said() == before
    assert Ticket.objects.get(pk=post(danger, "file").json()["ticket"]).emergency
    assert post(danger, "file").status_code == 409
    assert api.get("/api/v1/flags/").json()["results"] == []


def test_one_bot_reaches_nothing_of_anothers(bot, api):
    other = Bot.objects.create(slug="other", platform="api")
    flag, theirs = flagged(bot, "那个呢"), report(other, "3-201的灯坏了")
    with pytest.raises(Refused, match="another bot"):
        attach_flag(flag=flag, ticket=theirs, actor=DEE)
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(name='theirs', bot=other)[1]}")
    assert api.get("/api/v1/flags/").json()["results"] == []
    assert api.post(f"/api/v1/flags/{flag.pk}/dismiss/").status_code == 404
