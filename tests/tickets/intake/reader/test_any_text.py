"""What holds whatever people write."""

import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tickets.intake.rules.chat import Chat
from tickets.intake.reader import PRESETS, SiteWords
from tickets.intake.reader.files import load
from tickets.intake.reader.vocabulary import vocabulary

CHINESE = "3-201 5栋 电梯 灯 坏了 不对 另外 好了 取消 我家也是 着火 ， 。 +1 #2 ３ 〇 ㎡ İ ß ’ ²"
ENGLISH = "flat 4B lift tap broken not also fixed cancel same gas smell from"
PIECES = [*CHINESE.split(), *(f" {word} " for word in ENGLISH.split())]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("ab"), TEXTS, st.booleans()), max_size=6))
def test_any_conversation_leaves_sound_tickets(lines):
    chat = Chat()
    for index, (sender, text, has_photo) in enumerate(lines):
        chat.say(text, by=sender, photos=(f"{sender}{index}",) * has_photo)

    for ticket in chat.live:
        assert ticket.reporters
        assert all(photo[0] == report.sender for report in ticket.reports for photo in report.photos)


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    chat = Chat("灯", "tap")
    sys.setprofile(count)
    try:
        chat.say(text, by="b")
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit", ["灯坏了，", "3-201 ", "tap broken, ", "fire. ", "fixed, ", "not the tap, ", "1"]
)
def test_work_grows_in_step_with_the_text(unit):
    assert calls_to_read(unit * 400) < 5 * calls_to_read(unit * 100)


@pytest.mark.parametrize("preset", PRESETS)
def test_both_languages_know_the_same_things_and_cues(preset):
    chinese, english = (vocabulary(language, SiteWords(preset)) for language in ("zh", "en"))

    assert chinese.cues.keys() == english.cues.keys()
    assert chinese.hazards.keys() == english.hazards.keys()
    assert load("zh/things").keys() == load("en/things").keys()
    assert {name for thing in english.named.values() for name in thing.related} <= english.named.keys()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_no_pattern_repeats_without_a_bound(language):
    words = vocabulary(language, SiteWords())
    groups = [words.cues, words.hazards, dict(words.addresses), *words.matters.values()]

    for name, pattern in (item for group in groups for item in group.items()):
        operators = re.sub(r"\[(?:\\.|[^\]])*\]|\\.", "x", pattern.pattern)
        assert not re.search(r"[+*]|,\}", operators), name
