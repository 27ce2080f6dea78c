"""What the scoring of conversations and of whole days has in common."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from common.text import folded
from tickets.intake.reader.numerals import with_digits

LONGEST_LOCATION = {"zh": 30, "en": 70}  # a location is a place, not the whole message


class BadCase(ValueError):
    pass


@dataclass
class Tally:
    count: int = 0
    total: int = 0

    @property
    def share(self) -> float:
        return self.count / self.total if self.total else 0.0


@dataclass
class Score:
    groups: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    failures: list[object] = field(default_factory=list)  # each prints as what went wrong
    fallbacks: int = 0  # messages that a model was to read and did not

    def count(self, group: str, amount: int, out_of: int = 1) -> None:
        self.groups[group].count += amount
        self.groups[group].total += out_of


def text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise BadCase(f"{path} cannot be read: {error}") from error


def first_error(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))


def occurs(piece: str, text: str) -> bool:
    """Whether any of the piece's `a|b` options is in the text. Numbers match whole."""
    for option in filter(None, plain(piece).split("|")):
        before = r"(?<!\d)0*" if option[0].isdigit() else ""
        after = r"(?!\d)" if option[-1].isdigit() else ""
        if re.search(before + re.escape(option.lstrip("0") or option) + after, plain(text)):
            return True
    return False


def plain(text: str) -> str:
    return with_digits(folded(text).replace("兩", "两"))
