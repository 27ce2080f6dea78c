"""Which lines of a paste have been pasted before. Their times tell; without times, their neighbours do."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from typing import Self

from tickets.imports.transcripts.clipboard import Copied

SAME_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class Mark:
    """A pasted message's id on its "platform": where it came from, and what knows it again."""

    paste: str
    number: str
    words: str = ""
    day: str = ""
    clock: str = ""

    @classmethod
    def of(cls, paste: str, number: int, copied: Copied) -> Self:
        content = "".join(copied.text.split()) or copied.attachment or str(copied.photos)
        words = hashlib.sha256(content.encode()).hexdigest()[:16]
        clock = copied.clock.strftime("%H:%M") if copied.clock else ""
        return cls(paste, str(number), words, str(copied.day or ""), clock)

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*[*text.split("/"), ""][:5])

    def __str__(self) -> str:
        return "/".join(astuple(self))


@dataclass(frozen=True)
class Line:
    mark: Mark
    sender: str  # empty if nobody was named
    at: datetime  # of a new line, when it was said; of a stored one, when it was pasted
    is_report: bool = False


@dataclass(frozen=True)
class Match:
    stored: int
    is_sure: bool


Run = list[tuple[int, int]]  # consecutive new lines, each with its stored twin


def overlap(
    new: Sequence[Line], stored: Sequence[Line], *, staff: set[str], now: datetime
) -> dict[int, Match]:
    """By position in `new`. Each stored line accounts for one new line at most."""
    runs = _runs(new, stored, now)
    judge = Judge(new, stored, runs, staff, now)
    return {
        i: Match(j, judge.is_sure(run))
        for run in runs
        if judge.is_sure(run) or judge.is_likely(run)
        for i, j in run
    }


def _runs(new: Sequence[Line], stored: Sequence[Line], now: datetime) -> list[Run]:
    """The longest are taken first, and of equals the latest."""
    by_words = defaultdict(list)
    for j, old in enumerate(stored):
        by_words[old.mark.words].append(j)
    lengths: dict[tuple[int, int], int] = {}
    for i in reversed(range(len(new))):
        for j in by_words[new[i].mark.words][-len(new) :]:
            if _could_be(new[i], stored[j], now):
                lengths[i, j] = lengths.get((i + 1, j + 1), 0) + 1
    runs: list[Run] = []
    taken_new, taken_stored = set[int](), set[int]()
    for (i, j), length in sorted(lengths.items(), key=lambda each: (-each[1], -each[0][1], each[0][0])):
        run: Run = []
        while len(run) < length and i not in taken_new and j not in taken_stored:
            run.append((i, j))
            taken_new.add(i)
            taken_stored.add(j)
            i, j = i + 1, j + 1
        runs += [run] if run else []
    return sorted(runs)


def _could_be(line: Line, old: Line, now: datetime) -> bool:
    if line.sender != old.sender and (all((line.sender, old.sender)) or now - old.at > SAME_DAY):
        return False
    mine, theirs = line.mark, old.mark
    if mine.clock and theirs.clock:
        return mine.clock == theirs.clock and (mine.day == theirs.day or not (mine.day and theirs.day))
    return not mine.day or line.at <= old.at  # it cannot have been pasted before it was said


@dataclass
class Judge:
    new: Sequence[Line]
    stored: Sequence[Line]
    runs: list[Run]
    staff: set[str]
    now: datetime

    def is_sure(self, run: Run) -> bool:
        """A person may repeat themselves, but not to the minute, nor together with a neighbour."""
        pairs = [(self.new[i], self.stored[j]) for i, j in run]
        if any(line.mark.day or (line.mark.clock and old.mark.clock) for line, old in pairs):
            return True
        return len({line.sender for line, _ in pairs} - self.staff) > 1

    def is_likely(self, run: Run) -> bool:
        (first, twin), last_twin = run[0], run[-1][1]
        in_order = [
            other for other in self.runs if other != run and (other[0][0] < first) == (other[0][1] < twin)
        ]
        if self._has_report(run):
            is_recent = self.now - self.stored[twin].at <= SAME_DAY
            vouched = any(self._has_report(other) or self.is_sure(other) for other in in_order)
            return is_recent or vouched or not self._has_new_neighbours(run)
        # "+1" or a flat's number is often said again, about something else.
        if any(other[0][0] > first for other in in_order):
            return True
        sender = self.stored[last_twin].sender
        has_spoken_since = any(old.sender == sender for old in self.stored[last_twin + 1 :])
        return not (has_spoken_since or self._has_new_neighbours(run))

    def _has_report(self, run: Run) -> bool:
        return any(self.new[i].is_report for i, _ in run)

    def _has_new_neighbours(self, run: Run) -> bool:
        """Something else comes before it now, or has taken the place of what came after it."""
        (first, twin), (last, last_twin) = run[0], run[-1]
        before = next((j for other in self.runs for i, j in other if i == first - 1), None)
        if first > 0 and (before is None or before > twin):
            return True
        following = self.stored[last_twin + 1 : last_twin + 2]
        had_one = any(old.mark.paste == self.stored[last_twin].mark.paste for old in following)
        return had_one and last + 1 < len(self.new) and all(other[0][0] != last + 1 for other in self.runs)
