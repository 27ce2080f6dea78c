"""The built-in reader's figures on the labelled files here, which are model-written and model-labelled.

When a change does better, raise the figure here and in docs/intake.md.
"""

from pathlib import Path

import pytest

from tickets.intake.evaluation import read_cases, score

FIGURES = {
    "first": {
        "conversations/en": 76,
        "conversations/zh": 136,
        "emergencies raised": 11,
        "no false alarm": 209,
    },
    "zh": {"conversations/zh": 528, "emergencies raised": 38, "no false alarm": 492},
    "en": {"conversations/en": 526, "emergencies raised": 38, "no false alarm": 492},
    "lines": {"chat/en": 194, "chat/zh": 194, "report/en": 197, "report/zh": 193, "no false alarm": 400},
    "emergencies": {
        "emergency/en": 70,
        "emergency/zh": 70,
        "report/en": 22,
        "report/zh": 22,
        "no false alarm": 56,
    },
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_figures_do_not_drop(name):
    groups = score(read_cases(Path(__file__).with_name(f"{name}.jsonl"))).groups

    dropped = {
        group: groups[group].count for group, least in FIGURES[name].items() if groups[group].count < least
    }
    assert not dropped, f"see `groupdesk evaluate tests/tickets/conversations/{name}.jsonl`"
