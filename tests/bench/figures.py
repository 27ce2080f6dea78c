import math
from dataclasses import dataclass

HEADING = "| Figure | Run | Measured | Target | Met |\n| --- | --- | --- | --- | --- |"


@dataclass
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    def row(self, mode):
        target = met = ""
        if self.at_least is not None:
            target, met = f"at least {self.at_least:g}", "yes" if self.value >= self.at_least else "**no**"
        if self.at_most is not None:
            target, met = f"at most {self.at_most:g}", "yes" if self.value <= self.at_most else "**no**"
        measured = " ".join(filter(None, [rounded(self.value), self.unit, self.note and f"({self.note})"]))
        return f"| {self.name} | {mode} | {measured} | {target} | {met} |"


def rounded(value):
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def percentile(values, percent):
    """The nearest rank: always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def ratio(name, value, base, unit, *, at_most=1.5):
    note = f"{rounded(value)} against {rounded(base)} {unit}"
    return Figure(name, value / base, "times", at_most=at_most, note=note)
