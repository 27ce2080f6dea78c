"""What a site adds to the vocabulary."""

from dataclasses import dataclass

PRESETS = ("estate", "campus", "office")


@dataclass(frozen=True)
class SiteWord:
    text: str
    kind: str  # "thing", "symptom" or "place"
    category: str = ""


@dataclass(frozen=True)
class SiteWords:
    preset: str = "estate"
    words: tuple[SiteWord, ...] = ()
    placeless: frozenset[str] = frozenset()  # the categories whose faults need no location
