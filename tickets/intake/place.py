"""A place as people give it: parts that can be completed, corrected and compared one by one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Role(StrEnum):
    """What a part of a place names, from the widest to the narrowest."""

    AREA = "area"  # 东区, phase 2
    BUILDING = "building"
    UNIT = "unit"  # a stair of a building: 二单元
    FLOOR = "floor"
    ROOM = "room"  # the number of a flat or a room
    LANDMARK = "landmark"  # shared, and found by its name alone: the gym
    SPOT = "spot"  # shared, and every building has one: the lift
    INNER = "inner"  # a room that every home has: the kitchen


WIDE = (Role.AREA, Role.BUILDING, Role.UNIT)
ADDRESS = (*WIDE, Role.FLOOR, Role.ROOM)
COMMON = (Role.LANDMARK, Role.SPOT)


class Source(StrEnum):
    SAID = "said"
    NICKNAME = "nickname"
    EARLIER_TICKET = "earlier_ticket"
    DEFAULT_BUILDING = "default_building"
    REGISTER = "register"
    NEIGHBOUR = "neighbour"
    POSTER = "poster"
    STAFF = "staff"


class Relation(StrEnum):
    """Why the sender names a place."""

    HERE = "here"
    OWN = "own"  # "I'm in 302": where they live, which need not be where the trouble is
    CAUSE = "cause"  # "it comes from 402"
    PASSING = "passing"  # amid other talk, so it counts only where a place is missing


class Doubt(StrEnum):
    """Why the site's register cannot say which place is meant."""

    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"


def spaced(pieces: Iterable[str]) -> str:
    """The pieces as one text, with a space only where they would run together."""
    text = ""
    for piece in pieces:
        touching = text[-1:].isascii() and text[-1:].isalnum() and piece[:1].isascii()
        text += f" {piece}" if touching else piece
    return text.rstrip("-")


@dataclass(frozen=True)
class Part:
    role: Role
    value: str  # the same however it was written: "3" for 三栋 and for 3号楼
    text: str
    implied: bool = field(default=False, compare=False)  # nobody said it: the register filled it in


@dataclass(frozen=True)
class Listing:
    """Where a place stands in the site's register."""

    id: int | None = None  # of the narrowest entry that is certain
    building: str = ""  # tells it from every other: 东区1栋 from 西区1栋
    doubt: Doubt | None = None
    lacks: Role | None = None  # the part that would settle an ambiguity


@dataclass(frozen=True)
class Place:
    parts: tuple[Part, ...]
    text: str
    source: Source = Source.SAID
    bare: bool = False  # only a number, which is a place only where one is expected
    relation: Relation = Relation.HERE
    listing: Listing | None = field(default=None, compare=False)  # a place made of other parts has none

    @classmethod
    def of(cls, parts: Iterable[Part], source: Source = Source.SAID) -> Place:
        parts = tuple(parts)
        return cls(parts, spaced(part.text for part in parts), source)

    def value(self, role: Role) -> str:
        return next((part.value for part in self.parts if part.role is role), "")

    def values(self, *roles: Role) -> set[str]:
        return {part.value for part in self.parts if part.role in roles}

    def has(self, *roles: Role) -> bool:
        return any(part.role in roles for part in self.parts)

    def only(self, *roles: Role) -> Place | None:
        parts = [part for part in self.parts if part.role in roles]
        return Place.of(parts, self.source) if parts else None

    def sourced(self, source: Source) -> Place:
        return replace(self, source=source)

    @property
    def building(self) -> str:
        return self.value(Role.BUILDING)

    @property
    def doubt(self) -> Doubt | None:
        return self.listing.doubt if self.listing else None

    @property
    def lacks(self) -> Role | None:
        return self.listing.lacks if self.listing else None

    @property
    def is_home(self) -> bool:
        """A flat or a private room, whose reports are never merged with a neighbour's."""
        return self.has(Role.ROOM) and not self.has(*COMMON)

    @property
    def says_more(self) -> bool:
        """Whether the text has words that no part holds, which would be lost if it were rebuilt."""
        return self.text != spaced(part.text for part in self.parts)

    @property
    def is_assumed(self) -> bool:
        """A flat that the sender named is not, though its building was filled in."""
        is_named = self.is_home and self.source in (Source.REGISTER, Source.DEFAULT_BUILDING)
        return not is_named and self.source not in (Source.SAID, Source.STAFF)
