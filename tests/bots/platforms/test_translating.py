"""Payloads that the stand-ins do not produce, and ones that no platform should."""

import base64
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.platforms import http
from bots.platforms.ciphers import decrypt_wecom
from bots.platforms.dingtalk import messages as dingtalk
from bots.platforms.feishu import callbacks
from bots.platforms.feishu import events as feishu
from bots.platforms.feishu.frames import Frame
from bots.platforms.onebot import events as onebot
from bots.platforms.payloads import Payload
from bots.platforms.slack import events as slack
from bots.platforms.telegram import updates as telegram
from bots.platforms.wechat_kf import messages as wechat_kf
from bots.platforms.wecom import messages as wecom
from bots.platforms.wecom.platform import defuse
from bots.platforms.whatsapp import messages as whatsapp
from tests.bots.platforms.conformance.desk import STAND_INS
from tests.fakes.platforms.base import Post, Said


def read_whatsapp(payload):
    values = (change["value"] for entry in payload["entry"].items for change in entry["changes"].items)
    value = next(values, Payload())
    return whatsapp.read_message(
        next(iter(value["messages"].items), Payload()), contacts=value["contacts"].items
    )


ME = Payload({"id": 7001, "username": "Desk_bot", "user_id": "UDESK", "bot_id": "BDESK"})
READERS = {
    "onebot": onebot.read_event,
    "feishu": lambda payload: feishu.read_event(payload, own_id=lambda: "ou_desk"),
    "telegram": lambda payload: telegram.read_updates([payload], me=ME),
    "wecom": lambda payload: wecom.read_callback(payload, bot_name=""),
    "slack": lambda payload: slack.read_event(payload, me=ME),
    "dingtalk": dingtalk.read_message,
    "whatsapp": read_whatsapp,
    "wechat_kf": wechat_kf.read_entry,
}
ODD_VALUES = [None, True, -1, 1e400, 10**30, "", "\ud83d", [], [None], [[1]], {}, {"a": 1}]


def spoiled(value):
    """Copies of a JSON value, each with one part of it replaced."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from (value | {name: each} for name, part in value.items() for each in spoiled(part))
    elif isinstance(value, list):
        yield from (
            [*value[:at], each, *value[at + 1 :]] for at, part in enumerate(value) for each in spoiled(part)
        )


@pytest.mark.parametrize("name", READERS)
def test_no_field_of_the_wrong_type_raises(name):
    with STAND_INS[name]() as chat:
        sayings = [{"photo": b"p", "mention": True}, {"voice": b"v"}, {"answering": Post("1", "?", "5")}]
        sayings += [{}, {"forwarded": [Said("2", "inside", photo=b"p")]}]
        payloads = [chat.payload(Said("1", "hello", **details)) for details in sayings]
    read = [READERS[name](Payload(each)) for payload in payloads for each in spoiled(payload)]
    assert any(incoming and incoming.text == "hello" for incoming in read)


@given(st.binary(max_size=40))
def test_any_bytes_are_a_frame_or_a_value_error(raw):
    with suppress(ValueError):
        frame = Frame.decode(raw)
        assert Frame.decode(frame.encode()).payload == frame.payload


def test_the_ciphers_agree_with_vectors_from_the_vendors_sdks():
    encrypted = "MDEyMzQ1Njc4OWFiY2RlZr9tWYozNXeoNiQP585Ua/4="
    signature = callbacks.signature("1700000000", "n1", "demo-key", b'{"encrypt":"%s"}' % encrypted.encode())
    assert callbacks.decrypt(encrypted, "demo-key") == b'{"a":1}'
    assert signature == "50887c94cece224f481f2e675afd8d6fe4e8dfdcbf0f6ebe744f2a82b6bae9fe"
    assert decrypt_wecom(base64.b64decode("uMMzGtqcnpOzXOYBwDQNrX3jVpGsK/CmDf5AE51jMWI="), "A" * 43).endswith(
        b'{"a":1}'
    )


def test_feishu_reads_a_rich_post_in_a_language_wrapper_with_many_mentions():
    lines = [
        [
            {"tag": "at", "user_id": "@_user_10"},
            {"tag": "at", "user_id": "@_user_1"},
            {"tag": "text", "text": " see "},
        ],
        [
            {"tag": "a", "text": "this", "href": "https://x.test"},
            {"tag": "img", "image_key": "../k"},
            {"tag": "hr"},
        ],
    ]
    people = [("@_user_1", "ou_desk", "Desk"), ("@_user_10", "ou_bo", "Bo")]
    message = {
        "message_id": "om_1",
        "message_type": "post",
        "content": json.dumps({"zh_cn": {"title": "漏水", "content": lines}}),
        "mentions": [{"key": key, "id": {"open_id": who}, "name": name} for key, who, name in people],
    }
    incoming = READERS["feishu"](
        Payload({"header": {"event_type": "im.message.receive_v1"}, "event": {"message": message}})
    )
    assert (incoming.text, incoming.mentioned) == ("漏水\n@Bo see \nthis (https://x.test)", True)
    assert [file.source for file in incoming.files] == ["im/v1/messages/om_1/resources/..%2Fk?type=image"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("/time@desk_bot", ("/time", True)), ("/time@other_bot", ("/time@other_bot", False))],
)
def test_telegram_takes_its_own_name_off_a_command(text, expected):
    entities = [{"type": "bot_command", "offset": 0, "length": len(text)}]
    incoming = READERS["telegram"](
        Payload({"message": {"chat": {"id": 1}, "text": text, "entities": entities}})
    )
    assert (incoming.text, incoming.mentioned) == expected


def test_telegram_hears_an_anonymous_administrator_but_not_its_own_notices():
    message = {"chat": {"id": -5}, "from": {"id": 1087968824, "is_bot": True}, "sender_chat": {"id": -5}}
    incoming = READERS["telegram"](Payload({"message": message | {"text": "hi"}}))
    assert (incoming.sender, incoming.sender_is_bot) == ("-5", False)
    assert READERS["telegram"](Payload({"message": message | {"new_chat_members": [{"id": 2}]}})) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "<!here> <@U2> in <#C1|lobby>: <https://x.test/a?b&amp;c|map> <tel:123|123> &amp;lt;",
            "@here @U2 in #lobby: map (https://x.test/a?b&c) 123 &lt;",
        ),
        ("*The _tap_* in `3-201` is ~not~ *_leaking_*.", "The tap in 3-201 is not leaking."),
        ("&gt; 厨房*漏水*了\n```E04```", "厨房漏水了\nE04"),
        ("broken:sob: :+1::skin-tone-2: :party_parrot: 3-201:fire:", "broken😭 👍  3-201🔥"),
        ("<mailto:a@b.test|a@b.test> <!subteam^S1|@crew> <!date^1^{date}|1 May>", "a@b.test @crew 1 May"),
        *((same, same) for same in ["2*3*4 at 10:30:20", "room_2_b", "https://x.test/_a_/b", "~5 or ~6 * 2"]),
    ],
)
def test_slack_markup_becomes_plain_words(text, expected):
    assert READERS["slack"](Payload({"type": "message", "user": "U1", "text": text})).text == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("", "灯坏了@小管家 a@b.test", "灯坏了a@b.test"),
        ("", "a@b.test @Desk", "a@b.test"),
        ("Front Desk", "@Bo @Front Desk hi", "@Bo  hi"),
    ],
)
def test_wecom_takes_the_mention_out_of_the_text(name, text, expected):
    assert (
        wecom.read_callback(
            Payload({"body": {"msgtype": "text", "text": {"content": text}}}), bot_name=name
        ).text
        == expected
    )


def test_wecom_markdown_is_defused_but_links_and_ticket_numbers_stay():
    assert defuse("#7 is mended") == "#7 is mended"
    assert (
        defuse("# _a_ ticket #7, room_2: https://x.test/_a_#b")
        == "＃ ＿a_ ticket #7, room_2: https://x.test/_a_#b"
    )


@pytest.mark.parametrize(
    "url",
    [
        "http://files.slack.com/a",
        "https://slack.com.x.test/",
        "https://notslack.com/",
        "https://slack.com@x.test/",
        "::",
    ],
)
def test_a_lookalike_address_is_shown_no_token(url):
    assert http.is_under("https://files.slack.com/a", "slack.com")
    assert not http.is_under(url, "slack.com")
    assert not http.same_server(url, "https://slack.com")


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("@_user_1 hi", {}, ("hi", True)),
        ("ask @_user_1", {}, ("ask @Desk", False)),
        ("ask @_user_1", {"mentioned_type": "bot"}, ("ask", True)),
        ("@_user_1 hi", {"mentioned_type": "user"}, ("@Desk hi", False)),
    ],
)
def test_feishu_judges_a_mention_without_knowing_its_own_id(text, kind, expected):
    mentions = [{"key": "@_user_1", "id": {"open_id": "ou_1"}, "name": "Desk", **kind}]
    message = {"message_type": "text", "content": json.dumps({"text": text}), "mentions": mentions}
    event = {"header": {"event_type": "im.message.receive_v1"}, "event": {"message": message}}
    incoming = feishu.read_event(Payload(event), own_id=lambda: "")
    assert (incoming.text, incoming.mentioned) == expected


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ({"msgType": "text", "content": {"content": "leak"}}, ("leak", "", [])),
        ({"content": "leak"}, ("leak", "", [])),
        ({"msgType": "markdown", "content": {"text": "leak"}}, ("leak", "", [])),
        (
            {"msgType": "richText", "content": {"richText": [{"content": "leak"}, {"downloadCode": "c"}]}},
            ("leak", "", ["c"]),
        ),
        ({"msgType": "text", "content": '{"text": "leak"}'}, ("leak", "", [])),
        ({"msgType": "picture", "content": '{"downloadCode": "c"}'}, ("", "m1", ["c"])),
        ({"msgType": "text", "text": "leak"}, ("leak", "", [])),
        ({"msgType": "unknownMsgType"}, ("", "m1", [])),
    ],
)
def test_dingtalk_reads_each_reported_shape_of_a_quote(quote, expected):
    text = {"content": "this", "isReplyMsg": True, "repliedMsg": quote | {"msgId": "m1"}}
    rich = text | {"richText": [{"text": "this"}]}
    for message in (
        {"msgtype": "text", "text": text},
        {"msgtype": "reply", "content": text},
        {"msgtype": "richText", "content": json.dumps(rich)},
    ):
        incoming = dingtalk.read_message(Payload(message))
        assert incoming.text == "this"
        assert (
            incoming.quoted_text,
            incoming.quoted_id,
            [each.source for each in incoming.files],
        ) == expected
