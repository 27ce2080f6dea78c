"""Which entry a place means, going from its widest part to its narrowest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tickets.intake.place import ADDRESS, COMMON, WIDE, Doubt, Part, Place, Role
from tickets.intake.register.entries import Entry, on_floor
from tickets.intake.register.names import is_code, key_of
from tickets.intake.rules.places import is_enough

LETTER_AND_NUMBER = re.compile(r"([a-z])(\d{3,})")


class Match(NamedTuple):
    entry: Entry | None = None  # the narrowest that is certain
    doubt: Doubt | None = None
    lacks: Role | None = None
    part: Part | None = None  # that named the entry, if it is a shared place


class Index:
    def __init__(self, entries: Iterable[Entry], meanings: Mapping[str, Part]) -> None:
        """`meanings` holds what the reader makes of the shared places' names."""
        self._named: dict[tuple[Role, str], list[Entry]] = defaultdict(list)
        self._meant: dict[str, list[Entry]] = defaultdict(list)
        self._holders: dict[Role, set[Entry]] = defaultdict(set)
        for entry in entries:
            self._holders[entry.role].update(entry.above)
            for key in entry.keys:
                self._named[entry.role, key].append(entry)
            if entry.role is Role.LANDMARK:
                known = (meanings[name] for name in (entry.name, *entry.aliases) if name in meanings)
                for value in {part.value for part in known}:
                    self._meant[value].append(entry)

    def named(self, role: Role, key: str, within: Sequence[Entry] = ()) -> list[Entry]:
        return _within(self._named.get((role, key), []), within)

    def meant(self, value: str) -> list[Entry]:
        return self._meant.get(value, [])

    def find(self, place: Place, near: Entry | None = None) -> Match:
        """`near` is the building that goes without saying."""
        found: list[Entry] = []
        for role in WIDE:
            if not (key := _key(place, role)):
                continue
            if named := self.named(role, key, found or ([near] if near and role is Role.UNIT else [])):
                found = _preferring(named, near)
            elif role is not Role.AREA and self._lists(role, found):
                # The reader may have taken any name for a building's, but not a number.
                is_sure = is_code(key) or place.has(Role.ROOM)
                return Match(_common(found), Doubt.UNKNOWN if is_sure else None)
        if place.has(Role.ROOM):
            return self._flat(place, found, near)
        if is_enough(place) and (match := self._shared(place, found, near)):
            return match
        floors = self.named(Role.FLOOR, _key(place, Role.FLOOR), found) if found else []
        return _one_of(floors if len(floors) == 1 else found)

    def _flat(self, place: Place, found: list[Entry], near: Entry | None) -> Match:
        key, floor = _key(place, Role.ROOM), _key(place, Role.FLOOR)
        within = found or ([near] if near and is_code(key) else [])
        flats = _on(floor, self.named(Role.ROOM, key, within))
        if not flats and floor:
            flats = self.named(Role.ROOM, on_floor(floor, key), within)
        if not flats and (joined := LETTER_AND_NUMBER.fullmatch(key)):  # A101
            buildings = self.named(Role.BUILDING, joined[1])
            buildings = [each for each in buildings if not found or set(found) & set(each.lineage)]
            flats = self.named(Role.ROOM, joined[2], buildings) if buildings else []
        if flats:
            return _one_of(flats)
        # A parking space or a desk is no flat, and a building may be listed without its flats.
        if is_code(key) and self._lists(Role.ROOM, within):
            return Match(_common(found), Doubt.UNKNOWN)
        return _one_of(found)

    def _shared(self, place: Place, found: list[Entry], near: Entry | None) -> Match | None:
        # With a floor, a kitchen is an office's.
        roles: tuple[Role, ...] = (*COMMON, Role.INNER) if place.has(Role.FLOOR) else COMMON
        if place.has(Role.LANDMARK) and not found:
            roles = (Role.LANDMARK,)  # the lift by an unlisted car park is not the one that is listed
        for part in (part for part in place.parts if part.role in roles):
            shared = self.named(Role.LANDMARK, key_of(part.text), found) or _within(
                self.meant(part.value), found
            )
            shared = _preferring(_on(_key(place, Role.FLOOR), shared), near)
            is_elsewhere = (
                near and not found and part.role is not Role.LANDMARK and not _within(shared, [near])
            )
            if len(shared) == 1 and not is_elsewhere:
                return Match(shared[0], part=part)
        return None

    def _lists(self, role: Role, within: Sequence[Entry]) -> bool:
        return role in self._holders and (not within or not self._holders[role].isdisjoint(within))


def _key(place: Place, role: Role) -> str:
    part = next((part for part in place.parts if part.role is role), None)
    if part is None:
        return ""
    return part.value if role is Role.FLOOR and part.value.isdecimal() else key_of(part.text)


def _within(entries: list[Entry], wider: Sequence[Entry]) -> list[Entry]:
    among = set(wider)
    return [entry for entry in entries if not among.isdisjoint(entry.above)] if among else entries


def _preferring(entries: list[Entry], near: Entry | None) -> list[Entry]:
    if not near or len(entries) < 2:
        return entries
    return [each for each in entries if near in each.lineage or each.above == near.above] or entries


def _on(floor: str, entries: list[Entry]) -> list[Entry]:
    if not floor:
        return entries
    return [entry for entry in entries if not (own := entry.part(Role.FLOOR)) or floor in own.keys]


def _common(entries: Sequence[Entry]) -> Entry | None:
    """The narrowest place that holds them all."""
    common = None
    for depth, entry in enumerate(entries[0].lineage if entries else ()):
        if any(other.lineage[depth : depth + 1] != (entry,) for other in entries):
            break
        common = entry
    return common


def _one_of(entries: Sequence[Entry]) -> Match:
    if len(entries) < 2:
        return Match(_common(entries))
    lacks = (
        role for role in ADDRESS if any(each.part(role) is not entries[0].part(role) for each in entries)
    )
    return Match(_common(entries), Doubt.AMBIGUOUS, next(lacks))
