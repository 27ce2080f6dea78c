"""`groupdesk replay` on a long chat in each language, whose small talk never repeats."""

import json
import random
import time
from datetime import UTC, datetime, timedelta

from tests.bench.figures import Figure
from tests.bench.sites import stopped_site
from tests.bench.traffic import CHAT, Traffic

LINES, SENDERS = 100_000, 500
LANGUAGES = {"English": str.isascii, "Chinese": lambda text: not text.isascii()}


def measure(mode, options):
    if mode != "embedded":  # a replay uses no service
        return
    with stopped_site(mode) as site:
        for language, is_in_it in LANGUAGES.items():
            (site.folder / "chat.jsonl").write_text("\n".join(map(json.dumps, _lines(is_in_it))))
            began = time.perf_counter()
            tickets = json.loads(site.run("replay", "chat.jsonl", "--json").stdout)
            seconds = time.perf_counter() - began
            assert len(tickets) > LINES // 20, len(tickets)
            name = f"Replay of {LINES:,} lines in {language}"
            yield Figure(name, seconds, "s", at_most=120, note=f"{len(tickets):,} tickets")


def _lines(is_in_it):
    dice, start = random.Random(1), datetime(2026, 1, 1, tzinfo=UTC)
    talk = list(filter(is_in_it, CHAT))
    reports = filter(is_in_it, (each["text"] for each in Traffic().reports_only(LINES)))
    for number in range(LINES):
        if number % 10:
            word = "".join(dice.choices("bcdfghjklmnpqrstvwxz", k=5))
            text = f"{dice.choice(talk)}, {word}. {dice.choice(talk)}"
        else:
            text = next(reports)
        at = start + timedelta(minutes=number)
        yield {"time": at.isoformat(), "sender": f"u{dice.randrange(SENDERS)}", "text": text}
