"""What a site adds to the vocabulary."""

from dataclasses import dataclass

from tickets.intake.place import Part

PRESETS = ("estate", "campus", "office")


@dataclass(frozen=True)
class SiteWord:
    text: str
    kind: str  # "thing", "symptom" or "place"
    category: str = ""


@dataclass(frozen=True, eq=False)  # it keys a cache on every message, so it hashes by identity
class PlaceNames:
    """The names and aliases in a site's register, each as the part that it stands for."""

    parts: tuple[Part, ...] = ()


@dataclass(frozen=True)
class SiteWords:
    preset: str = "estate"
    words: tuple[SiteWord, ...] = ()
    placeless: frozenset[str] = frozenset()  # the categories whose faults need no location
    names: PlaceNames = PlaceNames()
