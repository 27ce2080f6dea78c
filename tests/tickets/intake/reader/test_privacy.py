import pytest

from tickets.intake.reader.privacy import gives_own_details, private_details, redact, without_details


@pytest.mark.parametrize(
    "number",
    [
        *("138-1234-5678", "138 123 45678", "138.1234.5678", "+86 138 1234 5678", "0571-88886666转203"),
        *("(010) 6234 5678", "+44 (0)7700 900 123", "020 7946 0958", "+1 (415) 555-0132", "+65 9123 4567"),
        *("+33 6 12 34 56 78", "06 12 34 56 78", "+91 98765 43210"),
    ],
)
def test_a_phone_number_is_found_beside_a_flat(number):
    assert redact(f"{number} 3-201") == "*** 3-201"
    assert private_details(f"3-201 {number}") == [("phone", number)]


@pytest.mark.parametrize(
    ("text", "hidden", "kept"),
    [
        ("电话１３８—１２３４—５６７８", "电话***", ["138-1234-5678"]),
        ("幺三八一二三四五六七八", "***", ["13812345678"]),
        ("3-201-13812345678", "3-201-***", ["13812345678"]),
        ("手机13812345678 13987654321", "手机*** ***", ["13812345678", "13987654321"]),
        ("call me on 9123 4567", "call me on ***", ["9123 4567"]),
        ("try 555-0132", "try ***", ["555-0132"]),
        ("ext. 4102", "ext. ***", ["ext. 4102"]),
    ],
)
def test_so_is_one_that_needs_its_words_or_another_spelling(text, hidden, kept):
    assert (redact(text), private_details(text)) == (hidden, [("phone", each) for each in kept])


@pytest.mark.parametrize(
    "text",
    [
        *("大门密码，<8821>", "密码改成了<8821>", "密码我设的是<8821>", "密码<八八二一>", "密码是<8 8 2 1>"),
        *("门禁<8821>", "密码锁是<662211>", "单元门输入<8821#>", "<8821>是门禁密码", "門鎖密碼：\n<8821>"),
        *("door code - <4471>", "code’s <C1234X>", "code for the front door is <4471>", "keypad <4471>"),
        *("<4471> is the door code", "door codes are <4471 and 9902>", "punch in <4471#>"),
        *("door code is <four four seven one>", "key is under <the mat>", "钥匙在<门口地垫下面>"),
        *("password is <four four seven one>", "combination <one two three>", "lockbox <nine nine one>"),
    ],
)
def test_a_way_in_is_hidden_and_kept_with_its_words(text):
    before, code, after = text.replace(">", "<").split("<")
    assert redact(before + code + after) == f"{before}***{after}"
    assert private_details(before + code + after) == [("access", before + code + after)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "密码锁坏了 1203",
            "密码锁 1203室",
            "门禁1203刷不开",
            "密码忘了，我是1203",
            "电话 3-201",
            "201-1203",
        ),
        *("钥匙在锁里断了", "1201 1202都停水", "+1 1203 1204", "101#楼", "2026-12-31 10:30"),
        *("the door code isn't working at flat 1203", "the boiler is showing code 133"),
    ],
)
def test_addresses_and_faults_stay(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "is_own"),
    [
        ("can you call me on 07700 900123?", True),
        ("让他到了打我电话13812345678", True),
        ("王姐 13812345678", True),
        ("物业电话是13812345678吗", False),
        ("出售自行车，联系我13812345678", False),
    ],
)
def test_whose_number_it_is(text, is_own):
    assert gives_own_details(text) == is_own


def test_known_details_are_hidden_however_they_are_spaced():
    text = "We'll try +44 7700-900-123 and 4471. Ours is 020 7946 0958."
    hidden = without_details(text, ["07700 900123", "gate 4471#"])
    assert hidden == "We'll try *** and ***. Ours is 020 7946 0958."
