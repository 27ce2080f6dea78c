"""Pastes are written as letters: a capital is a report, and a small letter is a few words by its sender."""

from datetime import UTC, datetime, timedelta

import pytest

from tickets.imports.paste.overlap import Line, Mark, overlap

THEN = datetime(2026, 3, 7, 9, tzinfo=UTC)


def lines(letters, paste, at, **stamp):
    return [
        Line(Mark(paste, str(n), each, **stamp), each.lower(), at, each.isupper())
        for n, each in enumerate(letters)
    ]


def new_in(letters, earlier, *, days, then=None, stamp=None, said=None):
    now = THEN + timedelta(days=days, hours=1)
    stored = [
        line for n, paste in enumerate(earlier.split()) for line in lines(paste, str(n), THEN, **then or {})
    ]
    seen = overlap(lines(letters, "new", said or now, **stamp or {}), stored, staff=set(), now=now)
    return "".join(each for n, each in enumerate(letters) if n not in seen)


@pytest.mark.parametrize("days", [0, 1, 30])
@pytest.mark.parametrize(
    ("earlier", "letters", "new"),
    [
        ("ABC", "ABC", ""),
        ("ABC", "BCD", "D"),
        ("ABC", "CD", "D"),
        ("ABC", "B", ""),
        ("A", "AxB", "xB"),
        ("A Q", "AB", "B"),
        ("BC", "xABCD", "xAD"),
        ("AC", "AxCy", "xy"),  # only the reports had been picked out
        ("CD AB", "ABCD", ""),
        ("Aa", "aB", "B"),
        ("AB", "ABA", "A"),
        ("Ax", "Bx", "Bx"),  # the same "+1", to something else
        ("aA", "a", "a"),  # the same answer, to a later question
    ],
)
def test_without_times_the_neighbours_tell(earlier, letters, new, days):
    assert new_in(letters, earlier, days=days) == new


@pytest.mark.parametrize(("earlier", "letters"), [("Ax", "yA"), ("Ax", "Ay"), ("Aa", "yAa"), ("AxB", "BA")])
def test_a_report_among_other_neighbours_on_another_day_is_a_new_one(earlier, letters):
    assert "A" in new_in(letters, earlier, days=1)
    assert "A" not in new_in(letters, earlier, days=0)


@pytest.mark.parametrize(
    ("then", "stamp", "said", "new"),
    [
        ({"day": "07", "clock": "08:00"}, {"day": "07", "clock": "08:00"}, None, "x"),
        ({"day": "07", "clock": "08:00"}, {"day": "08", "clock": "08:00"}, None, "xA"),
        ({"clock": "08:00"}, {"clock": "08:00"}, None, "x"),
        ({"clock": "08:00"}, {"day": "07", "clock": "08:00"}, None, "x"),
        ({"clock": "08:00"}, {"clock": "08:01"}, None, "xA"),
        ({}, {"day": "07", "clock": "08:00"}, THEN - timedelta(hours=1), "x"),
        ({}, {"day": "08", "clock": "08:00"}, THEN + timedelta(hours=23), "xA"),
    ],
)
def test_with_times_the_times_tell(then, stamp, said, new):
    assert new_in("xA", "A", days=1, then=then, stamp=stamp, said=said) == new
