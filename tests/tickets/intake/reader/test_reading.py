import pytest

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.evaluation import START
from tickets.intake.reader import BuiltinReader, SiteWord, SiteWords, redact
from tickets.intake.reading import Intent, Message
from tickets.intake.rules.actions import Outcome

READER = BuiltinReader()


@pytest.mark.parametrize(
    ("text", "intent", "category", "place"),
    [
        ("三栋二单元201马桶堵了", "repair", "plumbing", "三栋二单元201"),
        ("３－２０１燈壞了", "repair", "electrical", "3-201"),
        ("5-502热水器打不着火", "repair", "heating", "5-502"),
        ("5-502暖气坏了", "repair", "heating", "5-502"),
        ("5-502龙头裂开了", "repair", "plumbing", "5-502"),
        ("花了300块 8点 1203室空调还是26度不制冷", "repair", "heating", "1203室"),
        ("toliet’s blokced in Flat 4B", "repair", "plumbing", "Flat 4B"),
        ("I pay 2400 a month and the dishwasher in 18B won't drain", "repair", "appliances", "18B"),
        ("The lift in Nelson House is out of order", "repair", "lift", "lift Nelson House"),
        ("602天天半夜拖凳子", "complaint", "nuisance", "602"),
        ("Can someone take away an old sofa from flat 30?", "request", "cleaning", "flat 30"),
    ],
)
def test_a_report_gets_its_intent_category_and_place(text, intent, category, place):
    fault = Chat(text).only.fault

    assert (fault.intent, fault.category, fault.place.text, fault.emergency) == (
        intent,
        category,
        place,
        False,
    )


@pytest.mark.parametrize(
    "text",
    [
        "我手机屏碎了",
        "电梯修好了 挺快的",
        "还好今天没停水",
        "心态崩了",
        "如果马桶堵了怎么办呢",
        "【通知】明天3号楼停水，请提前储水",
        "I'm broke",
        "your keyboard is great",
        "Our lift was broken for a month at my old place",
        "If the boiler packs in again I'm moving out",
        "Reminder: fire drill tomorrow at 11am",
        "that goal was fire",
    ],
)
def test_noise_gets_no_ticket_and_no_reply(text):
    chat = Chat(text)

    assert (chat.tickets, chat.said) == ({}, [])


@pytest.mark.parametrize(
    "text", ["热水器冒烟了", "楼上火灾", "插座上火花直冒", "there is fire in the kitchen"]
)
def test_no_figure_of_speech_hides_an_emergency(text):
    assert READER.alarm(Message("m", "a", START, text))


@pytest.mark.parametrize(
    "text", ["我家", "客厅", "楼道", "my kitchen", "the hallway", "upstairs", "13812345678"]
)
def test_a_vague_place_is_not_enough(text):
    assert Chat("the light is broken", text).live == []


@pytest.mark.parametrize(
    ("name", "flat"),
    [
        ("3-201 王姐", "3-201"),
        ("Sam (Flat 12)", "Flat 12"),
        ("小何-1908室", "1908室"),
        ("2026暴富", None),
        ("mike1987", None),
    ],
)
def test_a_nickname_may_carry_a_flat(name, flat):
    place = READER.nickname_place(name)

    assert (place and place.text) == flat


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("电话13812345678", "1234"),
        ("打 138 1234 5678", "1234"),
        ("门锁密码是4821#", "4821"),
        ("call 07700 900123", "900123"),
        ("(555) 867-5309", "5309"),
        ("the door code is 4821", "4821"),
    ],
)
def test_phone_numbers_and_door_codes_stay_out_of_a_ticket(text, secret):
    fault = Chat(
        f"3-201 灯坏了 {text}" if not text.isascii() else f"flat 3 light is broken, {text}"
    ).only.fault

    assert secret not in fault.description + fault.place.text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Strong smell of gas in the Tower A lobby", "Strong smell of gas in the lobby"),
        ("Tap leaks in flat 5 in the kitchen", "Tap leaks in the kitchen"),
        ("in 302 kitchen tap leaks", "Kitchen tap leaks"),
        ("Hi, our balcony door won't lock, flat 6. It's empty until 6pm", "Balcony door won't lock"),
        ("flat 4B boiler is dead we are away until Friday", "Boiler is dead"),
        ("物业你好，3-201我家马桶堵了 白天家里没人", "马桶堵了"),
    ],
)
def test_a_title_has_no_address_or_aside_and_the_description_is_whole(text, title):
    fault = Chat(text).only.fault
    assert (fault.title, fault.description) == (title, text)


def test_a_unit_before_a_room_is_a_staircase_and_alone_a_flat():
    assert [part.role.value for part in READER.place("Building 3 unit 2 room 201").parts] == [
        "building",
        "unit",
        "room",
    ]
    assert [part.role.value for part in READER.place("Building 3 unit 2").parts] == ["building", "room"]


def test_an_error_code_is_no_secret():
    assert redact("flat 1203 shows error code E104") == "flat 1203 shows error code E104"


def test_a_site_adds_things_symptoms_and_places():
    words = (
        SiteWord("kiln", "thing", "ceramics"),
        SiteWord("wibbling", "symptom"),
        SiteWord("the Hive", "place"),
    )
    site = SiteWords(words=words)
    text = "kiln wibbling at the Hive"

    fault = Chat(text, site=site).only.fault

    assert (fault.category, fault.place.text) == ("ceramics", "the Hive")
    assert "ceramics" in BuiltinReader(site).categories
    assert Chat(text).live == []


def test_a_preset_says_whose_a_laptop_is_and_what_needs_no_place():
    assert Chat().say("my laptop won't boot") is Outcome.IGNORED
    assert Chat(site=SiteWords("office")).say("my laptop won't boot") is Outcome.SAVED
    assert Chat().say("打印机卡纸") is Outcome.NEED_MORE_INFO
    assert Chat(site=SiteWords(placeless=frozenset({"it"}))).say("打印机卡纸") is Outcome.SAVED


def test_only_a_whole_greeting_is_small_talk():
    assert all(map(READER.is_small_talk, ["早上好", "thanks so much!", "[微笑]", "👍"]))
    assert not any(map(READER.is_small_talk, ["早上好 灯坏了", "thanks, flat 3", "405"]))


def test_a_description_that_staff_typed_gets_a_category():
    assert READER.fault("radiator", intent=Intent.REPAIR).category == "heating"


def test_a_preset_says_which_rooms_are_shared():
    text = "the kitchen tap in Block C is dripping"

    assert Chat(text).live == []
    assert Chat(text, site=SiteWords("campus")).places == ["Block C kitchen"]
