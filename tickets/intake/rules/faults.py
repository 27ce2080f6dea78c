"""When two descriptions are of one fault, and how they join."""

import re
from collections.abc import Iterable
from dataclasses import replace

from common.text import language_of
from tickets.intake.place import ADDRESS, COMMON, Place, Relation, Role, Source
from tickets.intake.reading import Certainty, Fault, Hazard, Intent, Scope
from tickets.intake.rules.places import (
    as_lacking_part,
    corrected,
    disagree,
    is_enough,
    is_located,
    is_only_its_cause,
    is_same_shared_place,
)

LONGEST_DESCRIPTION = 8000
MOST_RELATED = 20
VAGUE = 20  # characters, of a first message that a plainer one may take the title from
EMERGENCY_TOGETHER = {"lift", "shut_in"}  # "the lift has stopped", and then "we are still inside"


def is_about(fault: Fault, things: Iterable[str]) -> bool:
    return not {*fault.things, *fault.related}.isdisjoint(things)


def are_linked(one: Fault, other: Fault) -> bool:
    """Two symptoms of one thing, or a cause and its effect."""
    return is_about(one, other.things) or is_about(other, one.things)


def is_same_shared_fault(one: Fault, other: Fault) -> bool:
    """Whether two neighbours mean the same fault at the same shared place."""
    alike = not set(one.things).isdisjoint(other.things) or one.description == other.description
    if not one.place or not other.place or not (alike or (one.emergency and other.emergency)):
        return False
    return is_located(one) and is_located(other) and is_same_shared_place(one.place, other.place)


def accepts(fault: Fault, place: Place) -> bool:
    """Whether a place that the sender names later, without calling it a correction, is this fault's."""
    if is_only_its_cause(place, fault):
        return False
    if not fault.place or not is_located(fault):
        return True
    if fault.place.doubt and place.has(*ADDRESS) and place.relation is not Relation.PASSING:
        return True  # the answer to the desk's query
    if fault.place.is_assumed or fault.place.relation is Relation.OWN:
        return place.relation is not Relation.PASSING or place.is_home
    if place.bare:
        if place.relation is Relation.PASSING:
            return False
        room = fault.place.value(Role.ROOM)
        return (
            _could_replace(place.text, room) if room else len(place.text) > 2 and not fault.place.has(*COMMON)
        )
    if place.relation is Relation.PASSING or (place.relation is Relation.OWN and not _is_at_home(fault)):
        return False
    if all(fault.place.has(part.role) for part in place.parts):
        return True  # the latest place wins
    if place.is_home:
        return fault.place.has(Role.ROOM) or not (fault.place.has(*COMMON) or fault.scope is Scope.SHARED)
    return not (fault.place.is_home and (place.has(*COMMON) or disagree(place, fault.place))) or (
        not is_enough(place) and not place.has(*COMMON, Role.INNER)
    )


def _could_replace(number: str, room: str) -> bool:
    return len(number) == len(room) or min(len(number), len(room)) > 2


def _is_at_home(fault: Fault) -> bool:
    return fault.intent is not Intent.COMPLAINT and not (fault.place and fault.place.has(*COMMON))


def described(fault: Fault, words: str) -> Fault:
    """The fault with more words, unless it has them already."""
    if words.casefold() in fault.description.casefold():
        return fault
    if fault.description.casefold() in words.casefold():
        return replace(fault, description=words)
    description = ("；" if language_of(fault.description) == "zh" else "; ").join((fault.description, words))
    return replace(fault, description=description[:LONGEST_DESCRIPTION])


def joined(old: Fault, new: Fault) -> Fault:
    """One fault from two accounts of it. The place stays the old one's."""
    escalates = new.emergency and not old.emergency
    is_vague = len(old.description) < VAGUE and old.certainty < new.certainty
    is_plainer = is_vague or (not old.things and (new.things or new.certainty > Certainty.GUESS))
    lead = new if escalates or (is_plainer and not old.emergency) or not old.description else old
    things = lead.things or old.things
    mentioned = (*old.things, *old.related, *new.things)
    related = dict.fromkeys(name for name in (*lead.related, *mentioned) if name not in things)
    has_no_scope = old.scope is Scope.ANY or (escalates and old.scope is Scope.NOWHERE)
    is_trapped = EMERGENCY_TOGETHER.issubset(mentioned)
    return replace(
        described(old, new.description).copied(*new.copied_from),
        intent=lead.intent if new.certainty > Certainty.GUESS else old.intent,
        category=lead.category,
        title=lead.title or old.title,
        emergency=old.emergency or new.emergency or is_trapped,
        hazard=old.hazard or new.hazard or (Hazard.TRAPPED if is_trapped else None),
        scope=lead.scope if has_no_scope else old.scope,
        things=things,
        related=tuple(related)[:MOST_RELATED],
        certainty=max(old.certainty, new.certainty),
    )


def extended(old: Fault, new: Fault) -> Fault:
    """Also with what the new account says of the place."""
    fault, place = joined(old, new), new.place
    if place and (not is_located(old) or is_enough(place)) and accepts(old, place):
        return moved(fault, place)
    return fault


def moved(fault: Fault, place: Place) -> Fault:
    """The fault at a place that the sender has added or corrected."""
    old = fault.place
    if old and (answer := as_lacking_part(old, place)):
        place = answer
    if old and place.has(*ADDRESS, *COMMON) and any(part.implied for part in old.parts):
        old = Place.of((part for part in old.parts if not part.implied), old.source)
    if old and old.source is not Source.STAFF and old.is_assumed and place.has(*COMMON):
        old = old.only(*COMMON) if old.is_home else old
    new = corrected(old, place)
    title, description = fault.title, fault.description
    for was in old.parts if old and not old.is_assumed else ():  # or the crew would read two addresses
        now = next((part for part in new.parts if part.role is was.role), was)
        if now.value != was.value and new.values(was.role).isdisjoint([was.value]):
            wrong = re.compile(rf"(?<![\dA-Za-z]){re.escape(was.text)}(?!(?<=\d)\d)")
            title, description = (
                wrong.sub(now.text.replace("\\", ""), each, count=1) for each in (title, description)
            )
    return replace(fault, place=new, title=title, description=description)
