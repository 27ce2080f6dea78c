"""The verdict of `make chaos` can fail, for each promise."""

import pytest

from tests.chaos.checking import Evidence, broken_promises
from tests.chaos.traffic import Report


@pytest.fixture
def seen():
    report = Report(0, photos=1, ids=[{1}, {2}, {3}])
    ticket = {"reporters": ["s0"], "location": report.place, "photos": [{"available": True}]}
    created = {"type": "ticket.created", "data": {**ticket, "location": "41-101"}}
    updated = {"type": "ticket.updated", "data": dict(ticket)}
    return Evidence(
        reports=[report],
        results={1: "NEED_MORE_INFO", 2: "SAVED", 3: "UPDATED"},
        tickets=[ticket],
        orders=[("a", created), ("a", created), ("b", updated)],
        accepted=[created, updated],
        said={"7": ["line0", "line1", "line2"]},
        heard={"7": ["line0", "line1", "line2"]},
        answered={"7": ["line0", "line2"]},
    )


MISHAPS = [
    (lambda seen: seen.reports[0].ids[0].add(4), "stored twice"),
    (lambda seen: seen.results.update({3: "LOST"}), "not handled"),
    (lambda seen: seen.results.update({3: "FAILED"}), "not handled"),
    (lambda seen: seen.results.update({1: "SAVED", 2: "NEED_MORE_INFO"}), "handled out of order"),
    (lambda seen: seen.tickets.clear(), "in 0 tickets"),
    (lambda seen: seen.tickets.extend(seen.tickets), "in 2 tickets"),
    (lambda seen: seen.tickets[0].update(location="41-101"), "a ticket for 41-101"),
    (lambda seen: seen.tickets[0].update(photos=[{"available": False}]), "a photo"),
    (lambda seen: seen.orders.append(("c", seen.accepted[0])), "under 2 keys"),
    (lambda seen: seen.accepted.clear(), "never taken"),
    (lambda seen: seen.accepted.reverse(), "the crew to 41-101"),
    (lambda seen: seen.heard["7"].pop(), "not heard once"),
    (lambda seen: seen.answered["7"].append("line2"), "answered twice"),
    (lambda seen: seen.answered["7"].append("The server is unwell"), "with something else"),
]


@pytest.mark.parametrize(("mishap", "words"), MISHAPS, ids=[words for _, words in MISHAPS])
def test_each_broken_promise_is_named(seen, mishap, words):
    assert broken_promises(seen) == []
    mishap(seen)
    (problem,) = broken_promises(seen)
    assert words in problem
