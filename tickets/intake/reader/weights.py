"""Logistic regressions over a message's features. `make train` writes their weights."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path

from tickets.intake.reader.features import Features
from tickets.intake.reader.files import FOLDER

BIAS = "=always"
UNIT = 50  # a weight of 1, as the file has it


class Weights:
    """A table with a row for each feature, and a column for each answer to one question."""

    def __init__(self, answers: Sequence[str], rows: Mapping[str, Sequence[int]]) -> None:
        self.answers = answers
        self.rows = rows

    @classmethod
    def read(cls, path: Path) -> Weights:
        with path.open(encoding="utf-8", newline="\n") as file:
            lines = (line.rstrip().split("\t") for line in file)
            _, *answers = next(lines)
            return cls(answers, {feature: array("h", map(int, row)) for feature, *row in lines})

    def write(self, path: Path) -> None:
        table = [("feature", self.answers), *sorted(self.rows.items())]
        path.write_text("".join("\t".join([name, *map(str, row)]) + "\n" for name, row in table), "utf-8")

    def chances(self, features: Features) -> dict[str, float]:
        """How likely each answer is. They add up to 1."""
        sums = zip(self.sum({BIAS, *features.findings}), self.sum(features.wording), strict=True)
        share = features.share
        logits = [(findings + wording * share) / UNIT for findings, wording in sums]
        top = max(logits)
        odds = [exp(logit - top) for logit in logits]
        return {answer: each / sum(odds) for answer, each in zip(self.answers, odds, strict=True)}

    def sum(self, features: Iterable[str], start: Sequence[int] = ()) -> Iterable[int]:
        rows = filter(None, map(self.rows.get, features))
        return map(sum, zip(start or [0] * len(self.answers), *rows, strict=True))


class Learned:
    """The tables in one folder, each read when it is first asked."""

    def __init__(self, folder: Path = FOLDER / "learned") -> None:
        self.folder = folder

    def chances(self, question: str, features: Features) -> dict[str, float]:
        return _table(self.folder, question).chances(features)

    def knows(self, word: str) -> bool:
        return word in _table(self.folder, "role").rows


@cache
def _table(folder: Path, question: str) -> Weights:
    return Weights.read(folder / f"{question}.tsv")
