import re
from datetime import timedelta

import pytest
from django.utils import timezone

from bots.models import Reply
from common.errors import Refused
from tests.support.pipeline import picture, send
from tests.tickets.actions.helpers import ANN, deliver, dispatching, fresh, heard, report
from tickets.actions.incidents import approve_incident, resolve_incident, update_incident
from tickets.actions.staff_messages import write_to_reporters
from tickets.actions.transitions import reject, reopen, resolve
from tickets.models import Incident, Ticket


def quoting(reply):
    heard()
    Reply.objects.filter(pk=reply.pk).update(external_id=f"r{reply.pk}")
    return {"quoted_id": f"r{reply.pk}"}


def test_two_reporters_get_one_notice_in_their_language(bot):
    ticket = report(bot, "5号楼电梯坏了", sender_name="王姐")
    send(bot, "5号楼电梯坏了", sender="bob", sender_name="老李")
    before = len(heard())

    resolve(ticket=ticket, actor=ANN, note="for staff only")

    (notice,) = heard()[before:]
    assert all(piece in notice for piece in ("王姐", "老李", f"#{ticket.pk}", "已处理完毕"))
    assert "staff only" not in notice


def test_a_notice_goes_to_the_thread_of_the_report(bot):
    resolve(ticket=report(bot, topic="t7"), actor=ANN)
    assert Reply.objects.latest("id").topic.key == "t7"


def test_a_notice_exposes_neither_side_of_a_complaint(bot):
    resolve(ticket=report(bot, "3-502半夜装修太吵了", sender_name="王姐"), actor=ANN)
    assert not any(piece in heard()[-1] for piece in ("502", "王姐"))


@pytest.mark.parametrize("shared", [False, True])
def test_the_reason_for_rejecting_is_told_only_if_staff_choose_so(bot, shared):
    reject(ticket=report(bot), actor=ANN, reason="业主自理", share_reason=shared)
    assert len(heard()) == 2
    assert ("业主自理" in heard()[-1]) == shared


def test_a_notice_waits_for_the_quiet_hours_to_end_and_a_reopening_withdraws_it(bot):
    now = timezone.localtime().replace(microsecond=0)
    end = now + timedelta(hours=3)
    dispatching(bot, quiet_from=(now - timedelta(hours=1)).time(), quiet_until=end.time())
    resolve(ticket=report(bot), actor=ANN)
    notice = Reply.objects.latest("id")
    assert (len(heard()), notice.held_until) == (1, end)

    send(bot, "还是没修好")

    assert Reply.objects.get(pk=notice.pk).state == "replaced"


def test_the_answer_to_staff_comes_back_to_the_ticket(bot):
    ticket = report(bot)
    write_to_reporters(ticket=ticket, actor=ANN, text="明天上午家里有人吗？")
    assert "明天上午家里有人吗？" in heard()[-1]

    send(bot, "今天天气不错", sender="bob")
    answer = send(bot, "十点以后有人")

    assert (answer.status, fresh(ticket).flag) == ("UPDATED", "answered")
    assert [each.message for each in ticket.events.filter(kind="answered")] == [answer]


def test_a_quoted_answer_opens_no_second_ticket_however_late(bot):
    ticket = report(bot)
    (letter,) = write_to_reporters(ticket=ticket, actor=ANN, text="具体什么情况？")
    ticket.reporters.update(answers_until=timezone.now())

    send(bot, "开关也坏了，插座没电", photos=[picture()], **quoting(letter))

    assert (Ticket.objects.count(), fresh(ticket).flag, len(fresh(ticket).photos)) == (1, "answered", 1)


def test_another_report_is_not_taken_for_the_answer(bot):
    ticket = report(bot)
    write_to_reporters(ticket=ticket, actor=ANN, text="家里有人吗？")
    assert report(bot, "5号楼电梯坏了") != ticket
    assert fresh(ticket).flag == ""


def test_an_empty_message_to_the_reporters_is_refused(bot):
    with pytest.raises(Refused):
        write_to_reporters(ticket=report(bot), actor=ANN, text=" ")


def test_a_whole_incident_is_approved_updated_and_resolved_with_one_message_a_group(bot, crew, receiver):
    for number, group in enumerate(["g2", "g1", "g1"]):
        report(bot, f"3-{number + 1}01停水了", sender=f"r{number}", conversation=group)
    incident, before = Incident.objects.get(), (len(heard("g1")), len(heard("g2")))

    assert len(approve_incident(incident=incident, actor=ANN)) == 3
    deliver()
    update_incident(incident=incident, actor=ANN, text="正在抢修")
    resolve_incident(incident=incident, actor=ANN)
    deliver()

    assert receiver.types == ["created"] * 3
    assert (len(heard("g1")), len(heard("g2"))) == (before[0] + 2, before[1] + 2)
    assert "3-101" not in heard("g1")[-1]
    assert set(Ticket.objects.values_list("status", flat=True)) == {"resolved"}
    with pytest.raises(Refused):
        resolve_incident(incident=incident, actor=ANN)


def test_a_held_notice_about_an_incident_leaves_out_each_ticket_that_reopens(bot):
    now = timezone.localtime()
    dispatching(
        bot, quiet_from=(now - timedelta(hours=1)).time(), quiet_until=(now + timedelta(hours=3)).time()
    )
    first, second, third, elsewhere = (
        report(bot, f"3-{number}01停水了", sender=f"r{number}", conversation=group)
        for number, group in enumerate(["g1", "g1", "g1", "g2"], 1)
    )
    resolve_incident(incident=Incident.objects.get(), actor=ANN)

    def held():
        texts = Reply.objects.filter(state="pending").values_list("text", flat=True)
        return sorted([int(number) for number in re.findall(r"#(\d+)", text)] for text in texts)

    send(bot, "还是没修好", sender="r1")
    assert held() == [[second.pk, third.pk], [elsewhere.pk]]
    resolve(ticket=first, actor=ANN)
    reopen(ticket=second, actor=ANN)
    assert held() == [[first.pk], [third.pk], [elsewhere.pk]]
    reopen(ticket=third, actor=ANN)
    assert held() == [[first.pk], [elsewhere.pk]]
