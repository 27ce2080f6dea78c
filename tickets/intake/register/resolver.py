"""A place as the register has it, and the names that the register teaches the reader."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tickets.intake.place import COMMON, WIDE, Listing, Part, Place, Role, Source, spaced
from tickets.intake.reader import BuiltinReader, PlaceNames
from tickets.intake.register.entries import Entry
from tickets.intake.register.index import Index, Match
from tickets.intake.register.names import is_code, key_of
from tickets.intake.rules.places import ORDER, is_enough

BUILDING_ENDINGS = ("栋", "号楼", "幢", "座")
TWO_NUMBERS = re.compile(r"(\d{1,3}) ?[#/. ] ?(\d{3,4})")


class Register:
    def __init__(self, entries: Iterable[Entry], reader: BuiltinReader) -> None:
        """`reader` says which of the names it knows already."""
        self._entries = {entry.id: entry for entry in entries}
        worded = [
            (entry, name)
            for entry in self._entries.values()
            for name in ((entry.name,) if not is_code(entry.key) else ()) + entry.aliases
            if len(name) > 1 and not is_code(key_of(name))
        ]
        names = {name for entry, name in worded if entry.role is not Role.ROOM}
        self._meanings = {name: part for name in names if (part := reader.part(name))}
        self._index = Index(self._entries.values(), self._meanings)
        self.names = PlaceNames(tuple(dict.fromkeys(self._unknown_names(worded))))
        self.sole_places = dict(self._sole_places())

    def __len__(self) -> int:
        return len(self._entries)

    def resolve(self, place: Place, near: Place | None = None) -> Place:
        """`place` under the register's names, with its listing. `near` is the group's default building."""
        place = _as_building_and_flat(place)
        known = self.entry_of(place)
        if known and known.role is Role.ROOM:  # even if it has been renamed since
            match = Match(known)
        else:
            building = self.entry_of(near)
            match = self._index.find(place, building.part(Role.BUILDING) if building else None)
        doubt = match.doubt if is_enough(place) else None
        if not match.entry:
            return replace(place, listing=Listing(doubt=doubt, lacks=match.lacks) if doubt else None)
        listing = Listing(match.entry.id, self._building_of(match.entry), doubt, match.lacks)
        return replace(self._renamed(place, match, near), listing=listing)

    def entry_of(self, place: Place | None) -> Entry | None:
        return self._entries.get(place.listing.id or 0) if place and place.listing else None

    def holds(self, wider: Place, place: Place) -> bool | None:
        """Whether a building or an area has the place in it. None if either is not listed."""
        outer = self.entry_of(wider) or next(iter(self._index.named(Role.AREA, key_of(wider.text))), None)
        inner = self.entry_of(self.resolve(place))
        return (outer.part(Role.BUILDING) or outer) in inner.lineage if outer and inner else None

    def _renamed(self, place: Place, match: Match, near: Place | None) -> Place:
        assert match.entry is not None
        said = {part.role for part in place.parts if not part.implied}
        listed = [
            Part(entry.role, entry.key, entry.name, implied=entry.role not in said)
            for entry in match.entry.lineage
            if entry.role is not Role.LANDMARK
        ]
        roles = {part.role for part in listed}
        rest = [
            self._shared_part(match.entry, part) if part is match.part else part
            for part in place.parts
            if part.role not in roles
        ]
        whole = Place.of(sorted([*listed, *rest], key=lambda part: ORDER.index(part.role)))
        added = [part for part in listed if not place.has(part.role)]
        text = spaced([*(part.text for part in added), place.text]) if place.says_more else whole.text
        source = place.source
        if source is Source.SAID and not place.has(Role.LANDMARK) and whole.building and not place.building:
            source = Source.DEFAULT_BUILDING if near and near.building == whole.building else Source.REGISTER
        return replace(place, parts=whole.parts, text=text, source=source)

    def _shared_part(self, entry: Entry, said: Part) -> Part:
        """A mere synonym keeps its words: 货梯 says more than the 电梯 that is listed."""
        text = entry.name if key_of(said.text) in entry.keys else said.text
        return Part(said.role, self._value_of(entry), text)

    def _value_of(self, entry: Entry) -> str:
        meaning = self._meanings.get(entry.name) if entry.role is Role.LANDMARK else None
        return meaning.value if meaning and meaning.role in COMMON else entry.key

    def _building_of(self, entry: Entry) -> str:
        if not (building := entry.part(Role.BUILDING)):
            return ""
        is_sole = len(self._index.named(Role.BUILDING, building.key)) == 1
        if is_sole and is_code(building.key):
            return building.key
        return (building.name if is_sole else building.path).casefold()

    def _unknown_names(self, worded: list[tuple[Entry, str]]) -> Iterator[Part]:
        uses = Counter(name for _entry, name in worded)
        for entry, name in worded:
            role, known = entry.role, self._meanings.get(name)
            # A listed "kitchen" must not make every resident's kitchen a shared place.
            if known and role is Role.LANDMARK and known.role in (*COMMON, Role.INNER):
                continue
            if role is Role.LANDMARK and uses[name] > 1:
                role = Role.SPOT
            yield Part(role, self._value_of(entry), name)
            if role is Role.BUILDING and not name.isascii() and (key := key_of(name))[-1:].isdecimal():
                yield from (Part(role, entry.key, key + ending) for ending in BUILDING_ENDINGS)

    def _sole_places(self) -> Iterator[tuple[str, Place]]:
        for spot in {part.value for part in self._meanings.values() if part.role is Role.SPOT}:
            if len(entries := self._index.meant(spot)) == 1:
                (entry,) = entries
                parts = [Part(each.role, each.key, each.name, implied=True) for each in entry.above]
                role = Role.SPOT if any(part.role in WIDE for part in parts) else Role.LANDMARK
                yield spot, Place.of([*parts, Part(role, self._value_of(entry), entry.name)])


def _as_building_and_flat(place: Place) -> Place:
    """In 3#201 or 3/201 on its own, the reader sees no building, and the flat must not be given another."""
    if place.building or not (numbers := TWO_NUMBERS.fullmatch(place.text)):
        return place
    building, flat = numbers.groups()
    parts = Part(Role.BUILDING, key_of(building), f"{building}-"), Part(Role.ROOM, key_of(flat), flat)
    return Place.of(parts, place.source)
