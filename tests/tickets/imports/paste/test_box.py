from datetime import timedelta

import pytest
from django.utils import timezone

from bots.models import Bot, Conversation, Lane, Message, Reply
from tests.support.pipeline import picture, send
from tests.support.staff import signed_in
from tests.tickets.admin.review.helpers import press
from tests.tickets.imports.places.helpers import ESTATE, register
from tests.tickets.pipeline.helpers import configure, tickets


def chat(*lines):
    return "\n\n".join(line.replace(" ", ":\n", 1) for line in lines)


def texts(results):
    return [text for _, text in results.replies]


def filed():
    return [(each.status, each.location, sorted(map(str, each.reporters.all()))) for each in tickets()]


def test_a_stretch_of_chat_is_read_in_order_by_the_desks_rules_and_nothing_is_sent(box, api):
    box.bot.platform, box.bot.staff = "telegram", ["老李"]
    box.bot.save()
    configure(box.bot, duty_phone="0571-5550100")
    results = box.paste(
        chat(
            *("小陈 5号楼电梯坏了", "老李 +1", "阿芳 今天天气真好", "王姐 马桶堵了", "王姐 [图片]"),
            *(
                "管家 5号楼电梯坏了的事已经知道了",
                "王姐 3-201",
                "老周 南门道闸坏了[图片]",
                "小赵 9号楼着火了",
            ),
        ),
        photos=[picture(1), picture(2)],
        staff="管家",
    )
    assert [(each.location, each.emergency, len(each.photos), len(each.senders)) for each in tickets()] == [
        ("9号楼", True, 0, 1),
        ("5号楼电梯", False, 0, 2),
        ("3-201", False, 1, 1),
        ("南门", False, 1, 1),
    ]
    assert [text.split()[0] for text in texts(results)] == ["@小赵", "@小陈", "@王姐", "@老周"]
    assert "0571-5550100" in texts(results)[0]
    assert [str(each.member) for each in results.ignored] == ["阿芳", "管家"]

    box.press(copied=[reply.pk for reply, _ in results.replies])
    press(box.client, tickets()[2], "resolve")
    (notice,) = texts(box.look())
    assert notice.startswith("王姐:")
    assert f"#{tickets()[2].pk}" in notice
    assert "Replies to copy back" in box.client.get("/admin/").text
    assert not Lane.objects.exists()
    assert not Reply.objects.filter(attempts__gt=0).exists()
    assert api.get("/api/v1/replies/").json()["results"] == []


def test_pasted_reports_join_the_incidents_of_the_bots_other_groups(box):
    send(box.bot, "3-201停水了")
    box.paste(chat("王姐 3-502停水了", "老李 3-601也停水了"))
    assert len({each.incident_id for each in tickets()}) == 1
    assert tickets()[0].incident


@pytest.mark.parametrize("head", ["{name}:", "{name} {at:%H:%M}", "{name} {at:%Y/%m/%d %H:%M}"])
def test_an_overlap_makes_no_second_ticket_a_day_later_but_the_same_words_said_again_do(box, head):
    def stretch(*lines):
        return "\n\n".join(f"{head.format(name=name, at=at)}\n{text}" for name, at, text in lines)

    at = timezone.localtime() - timedelta(minutes=20)
    first = [("老李", at, "早"), ("王姐", at, "3-201马桶堵了")]
    box.paste(stretch(*first))
    press(box.client, tickets()[0], "resolve")
    box.wait(days=1)
    box.paste(stretch(*first[1:], ("小陈", at + timedelta(minutes=5), "5-502灯坏了")))
    assert [each.location for each in tickets()] == ["3-201", "5-502"]

    again = at + timedelta(days=1, minutes=9)
    box.paste(stretch(("阿芳", again, "早上好"), ("王姐", again, "3-201马桶堵了")))
    assert [each.location for each in tickets()] == ["3-201", "5-502", "3-201"]
    assert Message.objects.count() == 5


@pytest.mark.parametrize("head", ["{}:", "{}：", "{} 9:00", "{} 2026/3/7 9:00"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_stretch_that_starts_inside_a_message_makes_no_second_ticket(box, head, gap):
    box.paste(f"{head.format('王姐')}\n你好\n3-201厨房漏水了")
    box.paste(f"201厨房漏水了{gap}{head.format('小陈')}\n5-502灯坏了")
    assert [(each.member.name, each.text[-6:]) for each in Message.objects.order_by("id")] == [
        ("王姐", "1厨房漏水了"),
        ("小陈", "502灯坏了"),
    ]


def test_half_a_name_is_not_another_sender(box):
    box.paste(chat("王姐 3-201厨房漏水了"))
    box.paste(chat("姐 3-201厨房漏水了", "小陈 5-502灯坏了"))
    assert [each.location for each in tickets()] == ["3-201厨房", "5-502"]


def test_the_whole_message_completes_the_end_that_was_pasted_first(box):
    box.paste("厨房漏水了\n\n" + chat("小陈 早上好", "阿芳 早"))
    box.paste(chat("王姐 3-201厨房漏水了", "小陈 早上好", "阿芳 早"))
    box.wait(hours=1)
    assert [each.location for each in tickets()] == ["3-201厨房"]


def test_a_lone_time_does_not_make_a_name_of_the_report_above_it(box):
    box.paste("3-201厨房漏水了\n昨天 15:04\n麻烦来看看")
    assert [each.location for each in tickets()] == ["3-201厨房"]


def test_the_flat_of_a_mentioned_neighbour_is_not_the_senders(box):
    box.paste("3-201 张:\n@5-802 李姐\u2005我家厨房水龙头漏水了")
    assert [each.location for each in tickets()] == ["3-201厨房"]


def test_a_repeat_that_nothing_tells_from_an_overlap_is_shown_and_can_be_taken(box):
    box.paste("3-201马桶堵了")
    press(box.client, tickets()[0], "resolve")
    box.wait(days=2)
    (doubtful,) = box.paste("3-201马桶堵了").seen_before
    assert len(tickets()) == 1
    box.press(again="", repeated=doubtful.pk)
    box.look()
    assert [each.status for each in tickets()] == ["resolved", "draft"]


@pytest.mark.parametrize("answer", ["王姐:\n3-201", "3-201", "王姐:\n是3栋201的马桶"])
def test_an_incomplete_report_reaches_staff_and_an_answer_an_hour_later_completes_it(box, answer):
    results = box.paste(chat("王姐 马桶堵了"))
    (question,), ((_, words),) = texts(results), results.waiting
    assert words == "马桶堵了"
    box.wait(hours=1)
    assert filed() == [("incomplete", "", ["王姐"])]

    box.paste(chat("王姐 马桶堵了", f"管家 {question}"))
    results = box.paste(answer)

    ((status, location, reporters),) = filed()
    assert (status, reporters) == ("draft", ["王姐"])
    assert "201" in location
    assert f"#{tickets()[0].pk}" in texts(results)[0]
    box.paste(chat("管家 3号楼电梯坏了，师傅在路上"))  # whoever posted the question is staff
    assert len(tickets()) == 1


def test_a_late_answer_in_the_same_paste_counts_and_a_late_new_fault_is_its_own(box):
    day = f"{timezone.localdate() - timedelta(days=1):%Y/%m/%d}"
    said = [
        ("王姐", 9, "马桶堵了"),
        ("老李", 9, "灯坏了"),
        ("王姐", 11, "3-201"),
        ("老李", 12, "南门道闸坏了"),
    ]
    said += [("王姐", 14, "不对，是3-301")]
    box.paste("\n".join(f"{name} {day} {hour}:00\n{text}" for name, hour, text in said))
    assert filed() == [
        ("draft", "3-301", ["王姐"]),
        ("incomplete", "", ["老李"]),
        ("draft", "南门", ["老李"]),
    ]


def test_the_register_queries_a_pasted_flat_and_takes_the_answer_an_hour_later(box):
    register(box.bot, ESTATE)
    box.paste(chat("王姐 3-999灯坏了"))
    assert tickets()[0].fault.place.doubt
    box.wait(hours=1)
    box.paste("3-202")
    (ticket,) = tickets()
    assert (ticket.fault.place.doubt, ticket.place.name) == (None, "202室")


def test_a_phone_note_keeps_the_callers_number_for_staff_and_strangers_share_no_flat(box):
    calls = f"calls:{box.bot.pk}"
    results = box.paste("3-201厨房水龙头漏水", group=calls, name="王女士", phone="138 1234 5678")
    assert "1234 5678" not in texts(results)[0]
    box.paste("李先生 13900001111 5-502 马桶堵了", group=calls)
    box.paste("7-101：灯坏了", group=calls)
    assert len(box.paste("我家暖气不热", group=calls).waiting) == 1
    assert [(place, who) for _, place, (who,) in filed()] == [
        ("3-201厨房", "王女士 138 1234 5678"),
        ("5-502", "李先生 13900001111"),
        ("7-101", "Unnamed C"),
    ]


def call(box, *notes):
    for note in notes:
        results = box.paste(note, group=f"calls:{box.bot.pk}", phone="138 1234 5678")
    return results


@pytest.mark.parametrize(
    ("first", "second", "places"),
    [
        ("3-201厨房漏水", "5-502厨房漏水", ["3-201厨房", "5-502厨房"]),
        ("3-201厨房漏水", "地址：3-202\n问题：漏水", ["3-201厨房", "3-202"]),
        ("3号楼电梯坏了", "5号楼电梯坏了", ["3号楼电梯", "5号楼电梯"]),
        ("Flat 4B tap leaking", "Flat 7C tap leaking", ["Flat 4B", "Flat 7C"]),
        ("3-201煤气泄漏", "3-502煤气泄漏", ["3-201", "3-502"]),
        ("3-201马桶堵了", "不对，是3-301", ["3-301"]),
        ("3-201马桶堵了", "3-201马桶还是堵着", ["3-201"]),
        ("马桶堵了", "3-201", ["3-201"]),
    ],
)
def test_a_second_call_from_one_number_moves_a_ticket_only_if_it_corrects_it(box, first, second, places):
    call(box, first, second)
    assert [each.location for each in tickets()] == places


def test_a_second_call_with_only_another_address_is_shown_to_staff(box):
    results = call(box, "3-201厨房漏水", "5-502")
    assert ([each.location for each in tickets()], len(results.ignored)) == (["3-201厨房"], 1)


def test_two_calls_that_wait_to_be_read_are_two_jobs(box):
    box.post("3-201厨房漏水", group=f"calls:{box.bot.pk}", phone="138 1234 5678")
    call(box, "5-502厨房漏水")
    assert [each.location for each in tickets()] == ["3-201厨房", "5-502厨房"]


def test_what_was_passed_over_or_waits_can_be_filed(box):
    results = box.paste(chat("王姐 那个东西又那样了", "老李 灯坏了"))
    (missed,), ((context, _),) = results.ignored, results.waiting
    assert "/ticket/" in box.press(file="", message=missed.pk).url
    box.press(file=".".join(context.value.messages))
    results = box.look()
    assert [each.description for each in results.tickets] == ["那个东西又那样了", "灯坏了"]
    assert not (results.ignored)
    assert not (results.waiting)


def test_photos_can_follow_in_a_second_paste_and_are_kept_once(box):
    text = chat("王姐 3-201马桶堵了", "王姐 [图片]", "老李 5-502灯坏了", "老李 [图片]")
    box.paste(text)
    box.wait(hours=2)
    for _ in range(2):
        box.paste(text, photos=[picture(1), picture(2)])
    assert [len(each.photos) for each in tickets()] == [1, 1]


def test_a_quote_of_the_desks_reply_is_not_read_as_a_report(box):
    (confirmation,) = texts(box.paste("3-201 王姐:\n马桶堵了"))
    box.paste(f"老李:\n「管家：{confirmation}」\n- - - - - - - -\n效率真高")
    assert Message.objects.latest("id").text == "效率真高"
    assert (len(tickets()), box.look().replies) == (1, [])


def test_a_refusal_names_its_cause_keeps_the_text_and_stores_nothing(box):
    two = chat("王姐 3-201马桶堵了[图片]", "老李 5-502灯坏了[图片]")
    for text, fields, cause in [
        (chat(*(f"人{n} 好" for n in range(301))), {}, "at most 300"),
        ("长" * 30_001, {}, "at most 30000"),
        ("长" * 8_001, {}, "longer than 8000"),
        (two, {"photos": [picture()]}, "whose these photos are"),
        (two, {"photos": [b"not a picture"]}, "it is not a picture"),
        (two, {"photos": [picture()] * 21}, "at most 20 photos"),
        (two, {"title": ""}, "Name the group"),
        ("", {}, "Paste or type"),
    ]:
        page = box.post(text, **fields).text
        assert cause in page
        assert text in page
    assert not Conversation.objects.exists()


def test_only_those_who_review_a_bots_tickets_paste_for_it(box):
    box.paste("3-201马桶堵了")
    group = Conversation.objects.get()
    stranger = signed_in("dispatcher", Bot.objects.create(slug="other", platform="paste"))
    for address in ("", "results/"):
        assert stranger.get(f"/admin/paste/{group.pk}/{address}").status_code == 404
        assert signed_in("read_only").get(f"/admin/paste/{group.pk}/{address}").status_code == 403
    assert stranger.post(f"/admin/paste/{group.pk}/act/", {"drop": Reply.objects.get().pk}).status_code == 404
    for choice in (group.pk, f"calls:{box.bot.pk}"):
        assert (
            "group"
            in stranger.post("/admin/paste/", {"group": choice, "text": "灯坏了"}).context["form"].errors
        )
    assert group.title not in stranger.get("/admin/paste/").text


def test_a_model_is_given_one_senders_words_at_a_time(box, provider, model):
    configure(box.bot, provider=provider)
    model.script(
        *(
            {"faults": [{"intent": "repair", "description": "坏了", "location": flat}]}
            for flat in ("3-201", "5-502")
        )
    )
    box.paste(chat("王姐 那个坏了", "王姐 3-201", "老李 5-502的也坏了"))
    assert filed() == [("draft", "3-201", ["王姐"]), ("draft", "5-502", ["老李"])]


def test_the_first_run_guide_leads_an_office_with_only_wechat_to_the_box(box, admin_client):
    guide = "/admin/first-run/?bot=desk"
    box.paste("3-201马桶堵了")
    assert not admin_client.get(guide).context["progress"].done["live"]  # its own groups are still to come
    Bot.objects.update(platform="paste")
    page = admin_client.get(guide)
    assert page.context["progress"].done["live"]
    assert "open the paste box" in page.text
