"""When two descriptions are of one fault, and how they join."""

from collections.abc import Iterable
from dataclasses import replace

from common.text import language_of
from tickets.intake.place import ADDRESS, COMMON, Place, Relation, Role
from tickets.intake.reading import Certainty, Fault, Intent, Scope
from tickets.intake.rules.places import disagree, is_enough, is_located, is_same_shared_place

LONGEST_DESCRIPTION = 8000
EMERGENCY_TOGETHER = {"lift", "shut_in"}  # "the lift has stopped", and then "we are still inside"


def is_about(fault: Fault, things: Iterable[str]) -> bool:
    return not {*fault.things, *fault.related}.isdisjoint(things)


def are_linked(one: Fault, other: Fault) -> bool:
    """Two symptoms of one thing, or a cause and its effect."""
    return is_about(one, other.things) or is_about(other, one.things)


def continues(new: Fault, old: Fault) -> bool:
    """Whether a sender's new words go on about their earlier fault."""
    if not new.separate and old.certainty > Certainty.GUESS and _only_explains(new):
        return True
    if _is_elsewhere(new, old):
        return False
    if new.separate:
        return not set(new.things).isdisjoint(old.things)
    if not new.things or (new.emergency and old.emergency):
        return new.intent is old.intent or new.certainty < Certainty.SURE or old.emergency
    if old.certainty is Certainty.GUESS:
        return new.intent is not Intent.INQUIRY
    if are_linked(new, old):
        return new.intent is not Intent.INQUIRY or old.intent is Intent.INQUIRY or not old.things
    if not old.things and (new.intent is old.intent or old.certainty < Certainty.SURE):
        return True
    if new.emergency:
        return False
    if new.intent is old.intent is Intent.COMPLAINT or old.emergency:
        return True
    return new.certainty < Certainty.SURE and not (
        is_located(new) and is_located(old) and new.place != old.place
    )


def _only_explains(fault: Fault) -> bool:
    """Too vague to stand alone, or about where the trouble comes from."""
    cause = fault.intent is Intent.REPAIR and fault.place and fault.place.relation is Relation.CAUSE
    return fault.certainty is Certainty.GUESS or bool(cause)


def _is_elsewhere(new: Fault, old: Fault) -> bool:
    if not new.place or not old.place or new.place.relation is not Relation.HERE:
        return False
    if new.separate and (disagree(new.place, old.place) or new.place.has(*COMMON) != old.place.has(*COMMON)):
        return True
    if not is_located(new) or not is_located(old) or (old.place.is_assumed and are_linked(new, old)):
        return False
    if new.place.is_home and old.place.is_home:
        return disagree(new.place, old.place) and not are_linked(new, old)  # else the latest place wins
    return disagree(new.place, old.place) or (new.place.is_home != old.place.is_home and bool(new.things))


def is_same_shared_fault(one: Fault, other: Fault) -> bool:
    """Whether two neighbours mean the same fault at the same shared place."""
    alike = are_linked(one, other) or one.description == other.description
    if not one.place or not other.place or not (alike or (one.emergency and other.emergency)):
        return False
    return is_located(one) and is_located(other) and is_same_shared_place(one.place, other.place)


def accepts(fault: Fault, place: Place) -> bool:
    """Whether a place that the sender names later, without calling it a correction, is this fault's."""
    if place.relation is Relation.CAUSE and fault.intent is not Intent.COMPLAINT:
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
    leads = escalates or (old.certainty is Certainty.GUESS and new.certainty > Certainty.GUESS)
    lead = new if leads or (not old.things and new.intent is old.intent) else old
    things = lead.things or old.things
    mentioned = (*old.things, *old.related, *new.things)
    return replace(
        described(old, new.description),
        intent=lead.intent,
        category=lead.category,
        emergency=old.emergency or new.emergency or EMERGENCY_TOGETHER.issubset(mentioned),
        scope=new.scope
        if old.scope is Scope.ANY or (escalates and old.scope is Scope.NOWHERE)
        else old.scope,
        things=things,
        related=tuple(dict.fromkeys(name for name in (*lead.related, *mentioned) if name not in things)),
        certainty=max(old.certainty, new.certainty, _two_guesses(old, new)),
    )


def _two_guesses(old: Fault, new: Fault) -> Certainty:
    """A thing in one message and a symptom in the next make a report."""
    return Certainty.LIKELY if bool(old.things) != bool(new.things) else Certainty.GUESS
