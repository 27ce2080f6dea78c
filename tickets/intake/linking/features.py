"""What linking goes by. Each feature is a fact that holds, and means the same in every language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from functools import lru_cache

from tickets.intake.linking.scene import Scene
from tickets.intake.place import COMMON, Place, Role
from tickets.intake.reading import Certainty, Fault, Message, Reading, Speaker
from tickets.intake.rules.faults import is_about
from tickets.intake.rules.incidents import outage_of
from tickets.intake.rules.links import Matter
from tickets.intake.rules.places import fit, is_enough, lacks_place
from tickets.intake.rules.state import Flag

CHANCES = (0.03, 0.08, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)
MINUTES = (1, 3, 10, 30, 90, 240)
LINES = (1, 2, 4, 8)
LENGTHS = (4, 10, 25, 60)
COMPARED_PARTS = {"building": (Role.BUILDING,), "room": (Role.ROOM,), "spot": (*COMMON, Role.INNER)}
WORD = re.compile(r"[a-z]{3,}|\d{3,}|[一-鿿]+")
STEM = 4  # letters
LONGEST_COMPARED = 600  # characters


def _above(name: str, value: float, steps: Sequence[float]) -> Iterator[str]:
    return (f"{name} from {step}" for step in steps if value >= step)


def _holding(facts: Mapping[str, object]) -> Iterator[str]:
    return (name for name, holds in facts.items() if holds)


def _minutes(span: timedelta) -> float:
    return span.total_seconds() / 60


@lru_cache(maxsize=2048)
def pieces_of(text: str) -> frozenset[str]:
    """Words cut to their stems, and Chinese characters in pairs."""
    pieces: set[str] = set()
    for word in WORD.findall(text[:LONGEST_COMPARED].lower()):
        pieces.update([word[:STEM]] if word.isascii() else (word[at : at + 2] for at in range(len(word) - 1)))
    return frozenset(pieces)


def of_message(scene: Scene) -> Iterator[str]:
    """These weigh for and against every candidate."""
    reading, roles = scene.reading, scene.reading.chances
    for role in ("report", "detail", "chase", "agree", "withdraw", "idle"):
        yield from _above(role, getattr(roles, role), CHANCES) if reading.text else ["no words"]
    yield from _above("length", len(reading.text) / (1 if reading.language == "zh" else 3), LENGTHS)
    yield f"act {reading.act}"
    yield from (f"cue {cue}" for cue in reading.cues)
    yield from _of_place("names", reading.named_place)
    for fault in reading.faults[:1]:
        yield f"{fault.intent}, {fault.certainty.name.lower()}"
        yield from _holding(_traits(fault))
    facts = {
        "photo": reading.photos,
        "several faults": len(reading.faults) > 1,
        "danger": reading.danger,
        "to staff": scene.is_to_staff,
        "to a neighbour": scene.is_with_neighbour,
    }
    yield from _holding(facts)
    lines = {"previous": scene.previous, "own last": scene.own_last, "asked by": scene.asked_by}
    for name, line in (*lines.items(), *(("addressee", each) for each in scene.addressees[:1])):
        if line:
            yield f"{name}: {_kind(line, scene)}"
            yield from _above(f"{name}, minutes", _minutes(reading.at - line.at), MINUTES[:4])
    residents = (each for each in scene.lines[:6] if each.speaker is Speaker.RESIDENT)
    yield from _above(
        "idle lines before", sum(each.id not in scene.spoken_of for each in residents), (1, 3, 5)
    )


def _traits(fault: Fault) -> dict[str, object]:
    return {
        "thing": fault.things,
        "emergency": fault.emergency,
        "outage": outage_of(fault),
        fault.scope: True,
    }


def _kind(line: Message, scene: Scene) -> str:
    if line.speaker is not Speaker.RESIDENT:
        return "staff"
    whose = "own" if line.sender == scene.reading.sender else "a neighbour's"
    return f"{whose} {'matter' if line.id in scene.spoken_of else 'talk' if line.text else 'photo'}"


def _of_place(name: str, place: Place | None) -> Iterator[str]:
    if place:
        kinds = {"number": place.bare, "home": place.is_home, "shared": place.has(*COMMON)}
        yield f"{name} {next(_holding(kinds), 'area')}"
        yield f"{name} {place.relation}"


def of_matter(scene: Scene, matter: Matter, common: frozenset[str]) -> Iterator[str]:
    reading, ticket = scene.reading, matter.ticket
    yield type(matter.source).__name__.lower()
    yield from _above("silent for minutes", _minutes(reading.at - matter.spoken_at), MINUTES)
    since = scene.lines_since(matter)
    yield from _above("lines since", LINES[-1] if since is None else since, LINES)
    yield from _above("its lines", len(matter.messages), (2, 4))
    yield from _holding(_ties(scene, matter, since))
    if isinstance(matter.source, Flag):
        yield from _above("flagged at", matter.source.chance, CHANCES[2:4])
    if ticket and not ticket.is_pending:
        yield "closed"
    for fault in sorted(matter.faults, key=lambda each: not is_about(each, reading.things))[:1]:
        yield from _compared(reading, fault, common)


def _ties(scene: Scene, matter: Matter, since: int | None) -> dict[str, object]:
    sender, quoted, messages = scene.reading.sender, scene.message.quoted, matter.messages
    between = scene.lines[:since]
    theirs = [each for each in scene.lines if each.id in messages and each.sender in matter.reporters]
    return {
        "own": sender in matter.reporters,
        "own first": matter.reporters[:1] == (sender,),
        "witnessed": matter.ticket and matter.ticket.has_witness(sender),
        "own last line": scene.own_last and scene.own_last.id in messages,
        "quoted": quoted and quoted.id in messages,
        "quotes its answer": quoted
        and any(_answers(each, matter) for each in scene.lines if each.id == quoted.id),
        "its reporter is addressed": any(each.sender in matter.reporters for each in scene.addressees),
        "the latest": since is not None and not any(each.id in scene.spoken_of for each in between),
        "only staff since": since and all(each.speaker is not Speaker.RESIDENT for each in between),
        "its reporter is named": scene.names_its_reporter(matter),
        "its reporter was asked": any(scene.is_a_question_to(line, theirs) for line in between),
        "quotes that question": quoted and scene.is_a_question_to(quoted, theirs),
        "several reporters": len(matter.reporters) > 1,
    }


def _answers(line: Message, matter: Matter) -> bool:
    return bool(line.quoted and line.quoted.id in matter.messages)


def _compared(reading: Reading, fault: Fault, common: frozenset[str]) -> Iterator[str]:
    yield f"it is {fault.intent}"
    yield from (f"it is {name}" for name in _holding(_traits(fault)))
    yield from ["it lacks a place"] if lacks_place(fault) else _of_place("it is at", fault.place)
    said, home = reading.named_place, reading.nickname_place
    if said and lacks_place(fault) and is_enough(said):
        yield "it gets its place" + (", with a fault" if reading.firm_faults else "")
    yield from _fitting("place", said, fault.place)
    yield from _fitting("nickname", home, fault.place)
    chief = {thing for each in reading.faults for thing in each.things}
    named = chief.union(reading.things)
    if named and fault.things:
        same, related = not named.isdisjoint(fault.things), is_about(fault, named)
        related = related or any(is_about(each, fault.things) for each in reading.faults)
        yield "same thing" if same else "related thing" if related else "another thing"
        if not (same or related) and any(each.certainty is Certainty.SURE for each in reading.faults):
            yield "plainly another thing"
        if not chief.isdisjoint(fault.things):
            yield "same chief thing"
    for own in reading.faults[:1]:
        alike = {
            "same category": own.category == fault.category != "other",
            "same outage": outage_of(own) and outage_of(own) == outage_of(fault),
            "same hazard": own.hazard and own.hazard == fault.hazard,
        }
        yield from _holding(alike)
    shared = (pieces_of(reading.text) & pieces_of(fault.description)) - common
    yield from _above("shared words", len(shared), (1, 2, 3, 5))


def _fitting(name: str, one: Place | None, other: Place | None) -> Iterator[str]:
    if not (one and other):
        return
    yield f"{name} {fit(one, other).name.lower()}"
    for label, roles in COMPARED_PARTS.items():
        if (mine := one.values(*roles)) and (theirs := other.values(*roles)):
            yield f"{name}: {'another' if mine.isdisjoint(theirs) else 'same'} {label}"
