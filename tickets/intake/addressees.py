"""Whom a message @-s, where the platform or the export gives only its text."""

from collections.abc import Collection

LONGEST_NAME = 60


def addressees_in(text: str, names: Collection[str]) -> tuple[str, ...]:
    """The known nicknames that follow an @. Of "Ann" and "Ann Lee", the longer one is meant."""
    found = []
    for rest in text.split("@")[1:]:
        starts = (rest[:length] for length in range(min(len(rest), LONGEST_NAME), 0, -1))
        found += [name for name in starts if name in names][:1]
    return tuple(dict.fromkeys(found))
