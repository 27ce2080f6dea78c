import io
import json
import zipfile
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from common.tables import Unreadable
from tickets.imports.transcripts import files
from tickets.imports.transcripts.dates import Clock, Order

TODAY = date(2026, 12, 1)
AFTERNOON = datetime(2026, 3, 17, 15, 4, tzinfo=UTC)


def read(data, **clock):
    return files.read(
        io.BytesIO(data.encode() if isinstance(data, str) else data), Clock(today=TODAY, **clock)
    )


def said(transcript):
    return [(line.name, line.text, line.photos) for line in transcript.lines]


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "stamp",
    [
        "17/03/2026, 15:04",
        "3/17/26, 3:04\u202fPM",
        "17/3/26 3:04 p. m.",
        "17.03.26, 15:04:00",
        "17.3.2026 klo 15.04",
        "2026/3/17 下午3:04",
        "2026年3月17日 星期二 下午3:04",
        "2026. 3. 17. 오후 3:04",
        "١٧\u200f/٣\u200f/٢٠٢٦، ٣:٠٤ م",
        "17/3/2569 15:04",
        "15:04, 17/03/2026",
        "17/03, 15:04",
    ],
)
def test_whatsapp_dates_are_read_in_any_locale_from_either_phone(stamp):
    for text in (f"{stamp} - Ana: hi", f"[{stamp}] Ana: hi"):
        assert [(line.at, line.sender) for line in read(text).lines] == [(AFTERNOON, "Ana")]


@pytest.mark.parametrize(
    ("time", "hour"),
    [
        ("上午12:04", 0),
        ("凌晨1:04", 1),
        ("中午12:04", 12),
        ("中午11:04", 11),
        ("晚上11:04", 23),
        ("12:04 AM", 0),
    ],
)
def test_the_hours_round_noon_and_midnight_are_right(time, hour):
    assert read(f"2026/3/7 {time} - 王姐: 早").lines[0].at == datetime(2026, 3, 7, hour, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    "time", ["2026-03-17T23:04:00+08:00", "1773759840", "1773759840000", "17 Mar 2026 23:04", "46098.961111"]
)
def test_a_table_s_times_are_in_the_given_zone_unless_they_name_their_own(time):
    assert read(f"time,sender,text\n{time},a,hi", zone=ZoneInfo("Asia/Shanghai")).lines[0].at == AFTERNOON


def test_the_hour_that_the_clocks_repeat_goes_forward():
    chat = "25/10/2026, 01:50 - Ana: before\n25/10/2026, 01:05 - Ana: after"
    before, after = read(chat, zone=ZoneInfo("Europe/London")).lines
    assert (before.text, (after.at - before.at).seconds) == ("before", 15 * 60)


def test_an_ambiguous_order_is_guessed_from_the_steps_and_owned_up_to():
    chat = "03/07/2026, 09:00 - Ana: one\n03/08/2026, 09:00 - Ana: two"
    guessed, told = read(chat), read(chat, order=Order.DMY)
    assert (guessed.lines[1].at.date(), guessed.doubt) == (date(2026, 3, 8), "03/07/2026")
    assert (told.lines[1].at.date(), told.doubt) == (date(2026, 8, 3), "")
    assert not read(f"{chat}\n03/13/2026, 09:00 - Ana: three").doubt


def test_android_s_lines_are_all_accounted_for():
    transcript = read(
        "left over from another chat\n"
        '17/03/2026, 09:00 - Ana changed the subject to "Notice: water"\n'
        "17/03/2026, 09:01 - Ana: No water on\n18/3 9:00 - Tower A: all day\n"
        "17/03/2026, 09:02 - Ana: <Medien ausgeschlossen>\n"
        "17/03/2026, 09:03 - Ana: IMG-20260317-WA0001.jpg (file attached)\nthe leak\n"
        "17/03/2026, 09:04 - Ana: This message was deleted\n"
        "31/02/2026, 09:05 - Bo: no such day\n"
        "17/03/2026, 9:6x - Bo: no such time\n"
        "17/03/2026, 09:07 - Bo: Leak in 3.201 (see photo) <This message was edited>\n"
    )
    assert said(transcript) == [
        ("Ana", "No water on\n18/3 9:00 - Tower A: all day", 0),
        ("Ana", "", 1),
        ("Ana", "the leak", 1),
        ("Bo", "Leak in 3.201 (see photo)", 0),
    ]
    assert (transcript.system, transcript.deleted, transcript.lines[-1].edited) == (1, 1, True)
    assert [problem.number for problem in transcript.problems] == [1, 9, 10]


def test_an_iphone_s_zip_is_read_without_its_media():
    chat = (
        "[2026/3/7 下午3:04:05] 业主群: \u200e消息和通话已进行端到端加密。\r\n"
        "\u200e[2026/3/7 下午3:04:06] ~\u202f王姐: 漏水了 \u200e<附件：00000012-PHOTO-2026-03-07.jpg>\r\n"
        "\u200e[2026/3/7 下午3:04:07] ~\u202f王姐: \u200e贴图已忽略\r\n"
        "\u200e[2026/3/7 下午3:04:08] ~\u202f王姐: \u200e图像已忽略\r\n"
    )
    transcript = read(zipped({"_chat.txt": chat, "minutes.txt": "x", "00000012-PHOTO-2026-03-07.jpg": "x"}))
    assert (said(transcript), transcript.system) == (
        [("王姐", "漏水了", 1), ("王姐", "", 0), ("王姐", "", 1)],
        1,
    )


def test_qq_gives_each_chat_its_name_and_each_sender_a_number():
    rule = "=" * 20
    transcript = read(
        f"{rule}\n消息分组:群\n{rule}\n消息对象:一期\n{rule}\n\n"
        "2026-03-07 9:04:05 【管理员】3-201(王姐)(12345678)\n灯坏了[图片][表情]\n=====\n请来看看\n\n"
        "2026-03-07 9:05:00 系统消息(10000)\n老李加入本群。\n\n"
        f"{rule}\n消息分组:群\n{rule}\n消息对象:二期\n{rule}\n\n"
        "2026/3/7 下午3:04:05 老李<li@example.com>\n早\n".encode("gbk")
    )
    assert said(transcript) == [("3-201(王姐)", "灯坏了\n=====\n请来看看", 1), ("老李", "早", 0)]
    assert [(line.chat, line.sender) for line in transcript.lines] == [
        ("一期", "12345678"),
        ("二期", "li@example.com"),
    ]


def test_telegram_s_full_account_is_read_on_its_own_clock():
    ana = {"type": "message", "date": "2026-03-17T23:04:00", "date_unixtime": "1773759840", "from": "Ana"}
    messages = [
        {"id": 1, "type": "service", "date_unixtime": "1773759000", "action": "invite_members", "text": ""},
        ana | {"id": 2, "text": ["lift ", {"type": "bold", "text": "stuck"}], "photo": "(File not included)"},
        ana
        | {"id": 3, "text": "", "media_type": "sticker", "mime_type": "image/webp", "reply_to_message_id": 2},
        {"id": 4, "type": "message", "from": "Bo", "text": "when?"},
    ]
    chats = [{"name": "Maple", "messages": messages}, {"name": "Maple", "messages": messages[1:2]}]
    transcript = read(json.dumps({"chats": {"list": chats}}, indent=1))
    assert said(transcript) == [("Ana", "lift stuck", 1), ("Ana", "", 0), ("Ana", "lift stuck", 1)]
    assert [(line.at, line.chat, line.reply_to) for line in transcript.lines[1:]] == [
        (AFTERNOON, "Maple", "2"),
        (AFTERNOON, "Maple (2)", ""),
    ]
    assert (transcript.system, [problem.number for problem in transcript.problems]) == (1, [4])


def test_a_wechat_csv_is_read_by_its_types():
    transcript = read(
        "MsgSvrID,type_name,talker,room_name,msg,CreateTime\n"
        "1,文本,wang,1@chatroom,灯坏了,2026/3/7 15:04\n"
        "2,图片,wang,1@chatroom,图片,2026/3/7 15:04\n"
        "3,动画表情,wang,1@chatroom,表情,2026/3/7 15:04\n"
        '4,引用回复,li,1@chatroom,"收到\n\n[引用](15:04)王姐:灯坏了",2026/3/7 15:05\n'
        "5,系统通知,li,1@chatroom,老李撤回了一条消息,2026/3/7 15:06\n"
        "6,新玩意,li,1@chatroom,电梯坏了,2026/3/7 15:07\n"
    )
    assert said(transcript) == [("wang", "灯坏了", 0), ("wang", "", 1), ("wang", "", 0), ("li", "收到", 0)]
    assert (transcript.format, transcript.deleted, len(transcript.problems)) == ("WeChat", 1, 1)


def test_a_table_may_have_a_title_and_its_newest_row_first():
    transcript = read(
        "三月\n\n日期;时间;发送人;内容;图片\n2026/3/7;15:05;甲;三;2\n2026/3/7;15:04;甲;二;\n"
        "2026/3/7;15:04;甲;一;\n2026/3/7;;甲;没有时间;\n2026/3/7;15:04;甲;多;一;格\n"
    )
    assert said(transcript) == [("甲", "一", 0), ("甲", "二", 0), ("甲", "三", 2)]
    assert [problem.number for problem in transcript.problems] == [7, 8]


def test_a_workbook_is_read_like_a_csv():
    book = Workbook()
    book.active.append(["Time", "Sender", "Text"])
    book.active.append([AFTERNOON.replace(tzinfo=None), 1001, 201])
    book.save(data := io.BytesIO())
    assert [(line.at, line.sender, line.text) for line in read(data.getvalue()).lines] == [
        (AFTERNOON, "1001", "201")
    ]


def test_json_lines_take_the_api_s_names_and_outlive_a_broken_line():
    good = (
        '{"time": 1773759840, "groupId": "g", "senderUserId": 7, "content": "hi", "image_urls": ["a", "b"]}'
    )
    transcript = read(f'{good}\n{{"time": \n[1]\n{{"time": 1773759840, "text": "whose?"}}\n')
    assert said(transcript) == [("7", "hi", 2)]
    assert [problem.number for problem in transcript.problems] == [2, 3, 4]


@pytest.mark.parametrize(
    ("fields", "read_as"),
    [
        ({"text": "no\xa0water \ud83d", "photos": "0.0E+00"}, [("a", "no water ?", 0)]),
        ({"photos": "IMG_1.jpg"}, [("a", "", 1)]),
        ({"text": "hi", "photos": "#N/A"}, []),
        ({"text": "x" * 8001}, []),
        ({"txet": "hi"}, []),
    ],
)
def test_an_odd_value_is_read_rightly_or_shown_as_unread(fields, read_as):
    records = [{"text": "first"}, fields]
    transcript = read("\n".join(json.dumps({"time": 1773759840, "sender": "a"} | each) for each in records))
    assert (said(transcript)[1:], len(transcript.problems)) == (read_as, 1 - len(read_as))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("Dear residents,\nthe water is off.", "not a WhatsApp"),
        ("sender,text\na,hi", "named “time”"),
        ("time,sender,text\nyesterday,a,hi", "Line 2"),
        ('{\n "messages": [\n  {"id": 1,', "cut short"),
        ("[" * 5 + '{"a":' * 100_000, "not a WhatsApp|cut short|valid CSV"),
        (zipped({"a.jpg": "x"}), "holds no chat"),
        (zipped({"a.txt": "x" * 99})[:60], "damaged"),
        (zipped({"a.txt": "x" * 600_001}), "larger than"),
        ("17/03/2026, 09:00 - Ana: hi\n" * 11, "more than 10 lines"),
        ('```json\n[{"time": 1, "text": "a"}]\n```', "JSON is damaged.* line 1 "),
        ('// March\n/* two\nlines */\n{"messages": [{"text": "a"}]}', "JSON is damaged.* line 1 "),
        ('[\n // March\n {"time": 1, "text": "a"}]', "JSON is damaged.* line 2 "),
    ],
    ids=range(13),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(monkeypatch, data, cause):
    monkeypatch.setattr(files, "MOST_BYTES", 600_000)
    monkeypatch.setattr(files, "MOST_LINES", 10)
    with pytest.raises(Unreadable, match=cause):
        read(data)
