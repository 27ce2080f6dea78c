"""Whom a message @-s, where the platform or the export gives only its text."""

import re
from collections.abc import Collection, Iterator

LONGEST_NAME = 60
MOST_NAMES = 10
# A name that nobody has used yet. WeChat ends one with a space of its own, and many hold a flat.
UNKNOWN_NAME = (
    r"[^\u2005@\n]{1,30}\u2005|\w{1,20}(?: \w{1,20})? ?[(（][^)）]{1,16}[)）]|[A-Za-z]?\d[^\s@]{0,11}(?=\s)"
)


def _starts(text: str) -> Iterator[list[str]]:
    """For each @, all that could be the name after it, the longest first."""
    for rest in text.split("@")[1 : MOST_NAMES + 1]:
        yield [rest[:length] for length in range(min(len(rest), LONGEST_NAME), 0, -1)]


def possible_names(text: str) -> set[str]:
    return {name for names in _starts(text) for name in names}


def addressees_in(text: str, names: Collection[str]) -> tuple[str, ...]:
    """The known nicknames that follow an @. Of "Ann" and "Ann Lee", the longer one is meant."""
    found = (next((name for name in starts if name in names), "") for starts in _starts(text))
    return tuple(filter(None, dict.fromkeys(found)))


def without_addressees(text: str, addressees: Collection[str]) -> str:
    """The flat in somebody else's nickname is not the sender's."""
    if "@" not in text:
        return text
    names = [*map(re.escape, sorted(addressees, key=len, reverse=True)), UNKNOWN_NAME]
    return re.sub(rf"@(?:{'|'.join(names)})", " ", text).strip()
