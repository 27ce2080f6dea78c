"""Fitting the linker. Each episode is played by its labels, and every choice on the way is an example."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from tests.training.episodes import Episode
from tickets.intake.linking import Linker, features, is_plainly_idle
from tickets.intake.linking.linker import IDLE, NEW
from tickets.intake.linking.network import OUTPUT
from tickets.intake.linking.scene import Scene
from tickets.intake.reader import BuiltinReader
from tickets.intake.reader.weights import BIAS, UNIT, Weights
from tickets.intake.rules.links import Link
from tickets.intake.simulation import MemoryDesk

NETWORKS, UNITS = 3, 16  # their scores are averaged, which makes them one network
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 14, 64, 0.004, 0.03, 0.1
COMMON = 0.006  # of all lines


@dataclass(frozen=True)
class Choice:
    shared: list[str]
    candidates: list[list[str]]
    right: list[bool]
    fold: int


def write_common_words(episodes: list[Episode], folder: Path) -> None:
    texts = [line.message.text for episode in episodes for line in episode.lines if line.role == "idle"]
    counts = Counter(piece for text in texts for piece in features.pieces_of(text))
    words = sorted(piece for piece, count in counts.items() if count >= COMMON * len(texts) / 2)
    (folder / "common.txt").write_text("\n".join(words) + "\n", "utf-8")


class Teacher(Linker):
    """It links as the labels say. It doubts and errs where the reader would, so that flags occur too."""

    def __init__(self, episode: Episode, reader: BuiltinReader) -> None:
        super().__init__(reader.learned)
        self.fold = episode.fold
        self.lines = {line.message.id: line for line in episode.lines}
        self.choices: dict[str, Choice] = {}

    def link(self, state, reading):
        scene, line = Scene(state, reading), self.lines[reading.message_ids[0]]
        if not line.role or is_plainly_idle(reading):
            return Link()
        candidates, report = self.candidates(scene), reading.roles.report
        known = [each for each in candidates if not self._jobs_of(each).isdisjoint(line.jobs)]
        is_new = bool(line.jobs) and (not known or (line.role == "report" and len(line.jobs) > len(known)))
        known = [] if is_new else known
        if (reading.faults or reading.act == "call") if is_new else line.jobs or line.role == "idle":
            right = [*(each in known for each in candidates), is_new, not line.jobs]
            choice = Choice(
                list(features.of_message(scene)), [*candidates.values(), NEW, IDLE], right, self.fold
            )
            self.choices.setdefault(line.message.id, choice)
        if known:
            return Link(max(known, key=lambda each: reading.sender in each.reporters), known=1)
        return Link(new=min(report * 1.5 + 0.1, 1) if is_new else report * 0.8)

    def _jobs_of(self, matter):
        return set(next(filter(None, (self.lines[each].jobs for each in matter.messages)), ()))


def choices_in(episode: Episode, reader: BuiltinReader) -> list[Choice]:
    desk = MemoryDesk(reader)
    desk.linker = teacher = Teacher(episode, reader)
    for line in episode.lines:
        desk.receive(line.message)
    return list(teacher.choices.values())


def fit(choices: list[Choice]) -> Weights:
    seen = Counter(
        name for each in choices for names in (each.shared, *each.candidates) for name in set(names)
    )
    names = [BIAS, *sorted(name for name, count in seen.items() if count >= 5)]
    column = {name: index for index, name in enumerate(names)}
    widest = max(len(each.candidates) for each in choices)
    inputs = np.zeros((len(choices), widest, len(names)), np.int8)
    right = np.zeros((len(choices), widest), np.float32)
    for row, choice in enumerate(choices):
        right[row, : len(choice.right)] = choice.right
        for at, own in enumerate(choice.candidates):
            inputs[row, at, [column[name] for name in (BIAS, *choice.shared, *own) if name in column]] = 1
    with threadpool_limits(1):
        first, second = zip(*(_descend(inputs, right, seed) for seed in range(NETWORKS)), strict=True)
    table = np.rint(np.vstack([np.hstack(first), np.hstack(second) / NETWORKS]) * UNIT).astype(int)
    units = [f"unit {number}" for number in range(NETWORKS * UNITS)]
    return Weights(units, dict(zip([*names, OUTPUT], table.tolist(), strict=True)))


def _descend(inputs, right, seed):
    """Adam, on the log of the chance that the right candidates get together."""
    random = np.random.default_rng(seed)
    weights = [random.normal(0, 0.1, (inputs.shape[2], UNITS)), random.normal(0, 0.5, UNITS)]
    weights = [each.astype(np.float32) for each in weights]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    batches = [
        each
        for _ in range(EPOCHS)
        for each in np.array_split(random.permutation(len(inputs)), len(inputs) // BATCH)
    ]
    for step, rows in enumerate(batches, 1):
        kept = (random.random((len(rows), 1, inputs.shape[2])) > DROPOUT) / np.float32(1 - DROPOUT)
        batch = inputs[rows] * kept.astype(np.float32)
        hidden = np.maximum(batch @ weights[0], 0)
        scores = np.where(inputs[rows, :, 0], hidden @ weights[1], -np.inf)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        wanted = (odds + 1e-12) * right[rows]
        error = (odds / odds.sum(1, keepdims=True) - wanted / wanted.sum(1, keepdims=True)) / len(rows)
        behind = (error[..., None] * weights[1] * (hidden > 0)).reshape(-1, UNITS)
        slopes = [batch.reshape(len(behind), -1).T @ behind, np.einsum("rc,rcu->u", error, hidden)]
        rate = RATE * (1 - step / len(batches))
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weight -= rate * (mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-5) + DECAY * weight)
    return weights
