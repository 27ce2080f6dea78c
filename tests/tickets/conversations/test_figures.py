"""Each labelled case that the built-in reader gets right stays right.

`misread.txt` names the others. After a change that mends some, or `make train`, renew it with
`RENEW=1 make test-all ARGS="-n0 tests/tickets/conversations/test_figures.py"`, and read what its diff adds.
"""

import os
from pathlib import Path

import pytest

from tickets.intake.evaluation import read_cases, read_days, score, score_days

HERE = Path(__file__).parent
MISREAD = HERE / "misread.txt"
FILES = ("first", "zh", "en", "lines", "emergencies", "hazards")


def misread_in(name):
    if name == "days":
        failures = score_days(read_days(HERE.parent / "days/tuning")).failures
        return {f"{each.day.id} {each.key or f'extra at {each.tickets[0].key}'}" for each in failures}
    cases = [each.case for each in score(read_cases(HERE / f"{name}.jsonl")).failures]
    return {getattr(case, "id", "") or " ".join(case.text.split()) for case in cases}


@pytest.mark.parametrize("name", [*FILES, pytest.param("days", marks=pytest.mark.slow)])
def test_no_case_that_was_read_rightly_goes_wrong(name):
    found = {f"{name}: {case}" for case in misread_in(name)}
    known = set(MISREAD.read_text("utf-8").splitlines())
    if os.environ.get("RENEW"):
        known = found | {line for line in known if not line.startswith(f"{name}: ")}
        MISREAD.write_text("".join(f"{line}\n" for line in sorted(known)), "utf-8")

    assert found == {line for line in known if line.startswith(f"{name}: ")}
