"""Each pattern has examples beside it, in its language's examples.yaml."""

import pytest

from tickets.intake.reader import SiteWords
from tickets.intake.reader.files import load
from tickets.intake.reader.text import fold
from tickets.intake.reader.vocabulary import vocabulary


def patterns_of(language):
    words = vocabulary(language, SiteWords())
    return {"cues": words.cues, "hazards": words.hazards, "addresses": dict(words.addresses), **words.matters}


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_pattern_finds_its_example_and_not_its_near_miss(language):
    def finds(pattern, text):
        return any(match[0] for match in pattern.finditer(fold(text).folded))

    examples = load(f"{language}/examples")
    wrong = [
        (name, text)
        for section, patterns in patterns_of(language).items()
        for name, pattern in patterns.items()
        for text, wanted in zip(examples[section][name], (True, False), strict=True)
        if finds(pattern, text) != wanted
    ]

    assert wrong == []
