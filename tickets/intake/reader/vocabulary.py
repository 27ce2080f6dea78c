"""A language's words and patterns, compiled once for each site."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from common.text import language_of
from tickets.intake.place import Role
from tickets.intake.reader.files import load
from tickets.intake.reader.site import SiteWords
from tickets.intake.reader.text import HAN, fold
from tickets.intake.reading import Scope

Meaning = TypeVar("Meaning")

TOKEN = re.compile(r"[a-z]+|\d+|[^\s-]")
ENGLISH = re.compile(r"[A-Za-z]{3}")
MACRO = re.compile(r"<([a-z_]+)>")
# With every repeat bounded, a search takes time in step with the text, whatever a data file says.
OPEN_ENDED = re.compile(r"(?:(?<=\\[dwWsS])|(?<=[.\])]))[+*]")
BOUNDED = {"+": "{1,40}", "*": "{0,40}"}


@dataclass(frozen=True)
class Thing:
    """What a report can be about, in any language. words/things.yaml explains the traits."""

    name: str
    category: str = "other"
    related: tuple[str, ...] = ()
    scope: Scope = Scope.ANY
    traits: frozenset[str] = frozenset()

    @property
    def is_part(self) -> bool:
        return "part" in self.traits

    @property
    def is_any_part(self) -> bool:
        return "any_part" in self.traits

    @property
    def is_place(self) -> bool:
        return "place" in self.traits

    @property
    def is_everyday(self) -> bool:
        return "everyday" in self.traits

    @property
    def is_personal(self) -> bool:
        return "personal" in self.traits


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning


class Phrases(Generic[Meaning]):
    """Finds listed phrases from left to right, the longest first."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[tuple[str, ...], Meaning] = {}
        self._longest: dict[str, int] = {}
        for phrase, meaning in entries:
            if key := tuple(map(_singular, TOKEN.findall(fold(phrase).folded))):
                self._meanings[key] = meaning
                self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))

    def find(self, text: str) -> list[Found[Meaning]]:
        if not self._meanings:
            return []
        tokens = list(TOKEN.finditer(text))
        keys = tuple([_singular(token[0]) for token in tokens])
        found, free = [], 0
        for first, key in enumerate(keys):
            if key not in self._longest or first < free:
                continue
            for end in range(min(first + self._longest[key], len(keys)), first, -1):
                if (phrase := keys[first:end]) in self._meanings:
                    found.append(Found(tokens[first].start(), tokens[end - 1].end(), self._meanings[phrase]))
                    free = end
                    break
        return found


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses")) else word[:-1]


class Vocabulary:
    def __init__(self, language: str, site: SiteWords) -> None:
        self.language = language
        self.named = things_of(site)
        words, places = load(f"{language}/things"), load(f"{language}/places")
        own = [word for word in site.words if word.text.strip()]
        self.things = Phrases(
            [(word, self.named[name]) for name, listed in words.items() for word in _split(listed)]
            + [(word.text, self.named[word.text]) for word in own if word.kind == "thing"]
        )
        shared = load("presets")[site.preset]["shared_rooms"]
        self.places = Phrases(
            [
                (word, (Role.SPOT if name in shared else Role(role), name))
                for role, groups in places["names"].items()
                for synonyms in groups
                for name in _split(synonyms)[:1]
                for word in _split(synonyms)
            ]
            + [(word.text, (Role.LANDMARK, word.text)) for word in own if word.kind == "place"]
        )
        self.listed = Phrases((part.text, part) for part in site.names.parts)
        self.own_symptoms = Phrases((word.text, word.category) for word in own if word.kind == "symptom")
        self.addresses = [
            (form, _compile(language, patterns)) for form, patterns in places["addresses"].items()
        ]
        self.cues = _patterns(language, "cues") | _patterns(language, "acts")
        self.cues |= _patterns(language, "symptoms") | _patterns(language, "places", "cues")
        self.hazards = _patterns(language, "hazards")
        self.matters = {kind: _patterns(language, "matters", kind) for kind in load(f"{language}/matters")}

    def says(self, cue: str, text: str) -> bool:
        return self.cues[cue].search(text) is not None


@lru_cache(maxsize=64)
def vocabulary(language: str, site: SiteWords) -> Vocabulary:
    return Vocabulary(language, site)


def vocabulary_for(text: str, site: SiteWords) -> Vocabulary:
    return vocabulary(language_of(text) or "en", site)


def vocabularies(text: str, site: SiteWords) -> list[Vocabulary]:
    """Of the text's own language, and of the other one if it mixes that in."""
    own = vocabulary_for(text, site)
    other, letters = ("en", ENGLISH) if own.language == "zh" else ("zh", HAN)
    return [own, vocabulary(other, site)] if letters.search(text) else [own]


@lru_cache(maxsize=64)
def things_of(site: SiteWords) -> Mapping[str, Thing]:
    things = {
        name: _thing(name, category, facts.split())
        for category, entries in load("things").items()
        for name, facts in entries.items()
    }
    preset = load("presets")[site.preset]
    for name in preset["supplied"]:
        things[name] = replace(things[name], traits=things[name].traits - {"personal"})
    for word in site.words:
        if word.kind == "thing":
            things[word.text] = Thing(word.text, word.category or "other")
    placeless = {*site.placeless, *preset["placeless"]}
    return {
        name: replace(thing, scope=Scope.NOWHERE) if thing.category in placeless else thing
        for name, thing in things.items()
    }


def _thing(name: str, category: str, facts: list[str]) -> Thing:
    traits = frozenset(fact[1:] for fact in facts if fact.startswith("+"))
    scope = next((scope for scope in Scope if scope.value in traits), Scope.ANY)
    return Thing(name, category, tuple(fact for fact in facts if not fact.startswith("+")), scope, traits)


def _split(listed: str) -> list[str]:
    """English phrases are separated by commas, and Chinese words by spaces."""
    return [word.strip() for word in listed.split("," if listed.isascii() or "," in listed else None)]


@cache
def _patterns(language: str, file: str, section: str = "") -> dict[str, re.Pattern[str]]:
    data = load(f"{language}/{file}")
    return {name: _compile(language, lines) for name, lines in (data[section] if section else data).items()}


def _compile(language: str, lines: str) -> re.Pattern[str]:
    """One pattern from a block with an alternative on each line."""
    pattern = "|".join(line for line in lines.splitlines() if line)
    macros = load(f"{language}/macros")
    while MACRO.search(pattern):
        pattern = MACRO.sub(lambda match: f"(?:{'|'.join(macros[match[1]].splitlines())})", pattern)
    pattern = OPEN_ENDED.sub(lambda match: BOUNDED[match[0]], pattern)
    edge = r"(?<![a-z](?=[a-z]))"  # never inside a word
    return re.compile(f"{edge}(?:{pattern}){edge}" if language == "en" else pattern)
