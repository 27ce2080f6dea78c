"""A network with one hidden layer, which scores each thing that a message may be about."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import exp
from operator import mul
from pathlib import Path

from tickets.intake.reader.weights import BIAS, UNIT, Weights

OUTPUT = "=output"  # the row that weighs the hidden units


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def chances(self, shared: Iterable[str], candidates: Sequence[Iterable[str]]) -> list[float]:
        """They add up to 1."""
        base, output = list(self.weights.sum({BIAS, *shared})), self.weights.rows[OUTPUT]
        scores = []
        for features in candidates:
            hidden = [each if each > 0 else 0 for each in self.weights.sum(set(features), base)]
            scores.append(sum(map(mul, hidden, output)) / UNIT**2)
        top = max(scores)
        odds = [exp(score - top) for score in scores]
        return [each / sum(odds) for each in odds]


@cache
def network_in(folder: Path) -> Network:
    return Network(Weights.read(folder / "link.tsv"))


@cache
def common_words_in(folder: Path) -> frozenset[str]:
    """So common that sharing one says nothing."""
    return frozenset((folder / "common.txt").read_text("utf-8").split())
