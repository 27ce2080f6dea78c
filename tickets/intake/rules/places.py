"""When a place is enough, when two are the same, and what one makes of another."""

import re
from dataclasses import replace
from enum import IntEnum

from tickets.intake.place import ADDRESS, COMMON, WIDE, Part, Place, Relation, Role, Source, spaced
from tickets.intake.reading import Fault, Intent, Scope

NUMBER = re.compile(r"[A-Za-z]?\d+[A-Za-z]?(?![A-Za-z])|\d+|[零〇一二两三四五六七八九十]+")
TOP_FLOOR = re.compile(r"顶[楼层]|top floor", re.IGNORECASE)
ORDER = list(Role)


def is_enough(place: Place | None, scope: Scope = Scope.ANY) -> bool:
    """Whether a worker could walk there."""
    if place is None:
        return False
    if place.has(Role.ROOM, Role.LANDMARK):
        return True
    if place.source is Source.POSTER and scope is not Scope.HOME:
        return True  # staff know where they hung it
    if place.has(Role.SPOT):
        return place.has(*ADDRESS)
    if scope is Scope.HOME:
        return False
    # "The kitchen, building 3" could be any of a hundred; "the kitchen, 5th floor" is an office's.
    if place.has(Role.AREA) and place.has(Role.INNER) and not place.has(Role.BUILDING):
        return True  # a campus's 西区浴室
    return place.has(Role.FLOOR) or (place.has(Role.BUILDING, Role.UNIT) and not place.has(Role.INNER))


def is_only_the_top_floor(place: Place) -> bool:
    """Being on the top floor explains a leak, and says less of its place than the sender's flat does."""
    is_only_a_floor = place.has(Role.FLOOR) and not place.has(Role.ROOM, *WIDE, *COMMON)
    return is_only_a_floor and bool(TOP_FLOOR.search(place.text))


def is_only_its_cause(place: Place, fault: Fault) -> bool:
    """A leak is not at the flat that it comes from, but a complaint is."""
    return place.relation is Relation.CAUSE and fault.intent is not Intent.COMPLAINT


def is_located(fault: Fault) -> bool:
    return is_enough(fault.place, fault.scope)


def lacks_place(fault: Fault) -> bool:
    """Whether the desk should ask where."""
    wanted = fault.intent in (Intent.REPAIR, Intent.COMPLAINT) and fault.scope is not Scope.NOWHERE
    return wanted and not is_located(fault)


def is_complete(fault: Fault) -> bool:
    return fault.emergency or fault.intent is not Intent.REPAIR or not lacks_place(fault)


def disagree(one: Place, other: Place) -> bool:
    """Whether they cannot be the same place."""
    groups = [(role,) for role in (*ADDRESS, Role.INNER)] + [COMMON]
    pairs = ((one.values(*roles), other.values(*roles)) for roles in groups)
    return any(not (mine <= theirs or theirs <= mine) for mine, theirs in pairs)


class Fit(IntEnum):
    """How two places bear on each other, from worst to best."""

    CONFLICT = -1  # they cannot be the same
    UNKNOWN = 0  # nothing is common to them, and nothing tells them apart
    WITHIN = 1  # one may be the other, said less exactly: "the lift" and "lift in C"
    SAME = 2


def fit(one: Place | None, other: Place | None) -> Fit:
    if one is None or other is None:
        return Fit.UNKNOWN
    if disagree(one, other):
        return Fit.CONFLICT
    if one.values(Role.ROOM) & other.values(Role.ROOM) or is_same_shared_place(one, other):
        return Fit.SAME
    return Fit.WITHIN if one.values(*Role) & other.values(*Role) else Fit.UNKNOWN


def is_same_shared_place(one: Place, other: Place) -> bool:
    if one.is_home or other.is_home or disagree(one, other):
        return False
    if one.values(Role.LANDMARK) & other.values(Role.LANDMARK):
        return True
    return one.building == other.building and bool(one.values(*ADDRESS) & other.values(*ADDRESS))


def completed(place: Place | None, known: Place) -> Place:
    """`place`, with what it leaves unsaid taken from `known`."""
    if place is None:
        return replace(known, bare=False)
    parts = [*(part for part in known.parts if not place.has(part.role)), *place.parts]
    if len(parts) == len(place.parts):
        return place
    if set(parts) == set(known.parts):
        return known
    whole = Place.of(sorted(parts, key=lambda part: ORDER.index(part.role)), known.source)
    added = parts[: -len(place.parts)]
    intact = len(added) == len(known.parts)
    if not (place.says_more or (intact and known.says_more)):
        return whole
    texts = (known.text if intact else Place.of(added).text, place.text)
    return replace(whole, text=spaced(texts if whole.parts[0] in added else reversed(texts)))


def corrected(old: Place | None, new: Place) -> Place:
    """`old`, with only what `new` names replaced: "it's 405" keeps the building."""
    if old is None:
        return replace(new, bare=False)
    if new.bare and (renumbered := _renumbered(old, new.parts[-1])):
        return renumbered
    dropped: set[Role] = set()
    is_exact = old.has(Role.ROOM, Role.SPOT) and is_enough(old)
    if is_exact and new.has(Role.LANDMARK) and not old.has(Role.LANDMARK):
        dropped = set(Role)
    elif new.has(*COMMON):
        dropped = {*COMMON, Role.INNER} if is_enough(old) or new.has(Role.SPOT) else set()
    elif new.has(Role.ROOM) and new.has(Role.BUILDING):
        dropped = {Role.UNIT, Role.FLOOR, Role.LANDMARK}
    elif new.has(Role.ROOM) and old.has(Role.ROOM):
        dropped = {Role.FLOOR}
    kept = old.only(*(role for role in Role if role not in dropped)) if old.has(*dropped) else old
    return replace(completed(new, kept) if kept else new, source=new.source, bare=False)


def as_lacking_part(old: Place, new: Place) -> Place | None:
    """The "2" that answers "which unit?" is a unit, and no new number for the flat."""
    if not (old.lacks and new.bare and len(new.parts[-1].value) < 3):
        return None
    return Place.of([replace(new.parts[-1], role=old.lacks)])


def _renumbered(old: Place, number: Part) -> Place | None:
    """`old` with a bare number in place of its narrowest one: "flat 23" and "32" give "flat 32"."""
    numbered = [part for part in old.parts if part.role in ADDRESS and NUMBER.search(part.text)]
    if not numbered or not is_enough(old):
        return None
    wrong = max(numbered, key=lambda part: ORDER.index(part.role))
    if wrong.role is not Role.ROOM and len(number.value) > 2:
        return None
    right = Part(wrong.role, number.value, NUMBER.sub(lambda _: number.text, wrong.text, count=1))
    return Place.of(right if part is wrong else part for part in old.parts)


def in_one_building(one: Place | None, other: Place | None) -> bool:
    """As far as they tell."""
    return not (one and other and one.building and other.building) or one.building == other.building
