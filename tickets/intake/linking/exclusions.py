"""What a message cannot be about, whatever the weights have learned."""

from datetime import timedelta

from tickets.intake.linking.readings import (
    is_a_plain_report,
    is_a_report,
    is_elsewhere,
    is_of_another_thing,
    shares_a_fault,
)
from tickets.intake.linking.scene import QUESTION, Scene
from tickets.intake.place import Relation
from tickets.intake.reading import Act, Certainty, Fault, Intent, Reading, Scope, Speaker
from tickets.intake.rules.faults import are_linked
from tickets.intake.rules.incidents import outage_of
from tickets.intake.rules.links import Matter
from tickets.intake.rules.places import Fit, fit, lacks_place
from tickets.intake.rules.state import IN_MIND

BARELY_AGREED_WITHIN = timedelta(hours=1)  # by a "+1" that does not say what it seconds


def cannot_be_about(scene: Scene, matter: Matter) -> bool:
    reading = scene.reading
    if reading.is_emergency:
        return False
    if scene.addressees:
        return reading.sender in matter.reporters and _is_private_talk(scene, matter)
    if reading.sender in matter.reporters:
        return _is_set_apart(reading, matter) or _answers_idle_talk(scene)
    if reading.act is Act.AGREE and not (reading.things or reading.named_place):
        return reading.at - matter.spoken_at > BARELY_AGREED_WITHIN
    if not reading.detail and reading.act is Act.NONE and not reading.faults:  # the start of their own report
        return not (matter.ticket and matter.ticket.has_witness(reading.sender))
    return is_a_report(reading) and all(_is_their_own(reading.faults[0], old) for old in matter.faults)


def _is_private_talk(scene: Scene, matter: Matter) -> bool:
    """It answers a neighbour's line that is about no matter, and offers nothing that this one lacks."""
    reading = scene.reading
    if not scene.is_with_neighbour or any(each.id in scene.spoken_of for each in scene.addressees):
        return False
    if any(each.quoted.id in matter.messages for each in scene.addressees if each.quoted):
        return False
    return not (
        reading.things or reading.firm_faults or reading.photos or any(map(lacks_place, matter.faults))
    )


def _answers_idle_talk(scene: Scene) -> bool:
    """A neighbour has just asked something else, and this names nothing that a report would."""
    reading, last = scene.reading, scene.previous
    if not last or last.speaker is not Speaker.RESIDENT or last.sender == reading.sender:
        return False
    if last.id in scene.spoken_of or not QUESTION.search(last.text):
        return False
    place = reading.named_place
    names = (
        reading.things or (place and place.relation is not Relation.PASSING) or reading.act is not Act.NONE
    )
    return not (names or reading.photos) and reading.chances.idle >= 0.5


def _is_their_own(new: Fault, old: Fault) -> bool:
    """Reports about different flats stay apart, and two that name no place may be of different flats."""
    if new.things and old.things and not are_linked(new, old):
        return (new.certainty is Certainty.SURE or lacks_place(old)) and not old.emergency
    if old.emergency or (outage_of(new) and outage_of(new) == outage_of(old)):
        return False
    if new.is_in_a_home:
        return new.intent is not Intent.COMPLAINT and (
            old.scope is not Scope.SHARED or fit(new.place, old.place) is Fit.CONFLICT
        )
    if old.intent is Intent.REPAIR and old.is_in_a_home and new.certainty is Certainty.SURE:
        return True
    return lacks_place(old) and old.scope is not Scope.SHARED and fit(new.place, old.place) <= Fit.UNKNOWN


def _is_set_apart(reading: Reading, matter: Matter) -> bool:
    """Each question is a matter of its own. So is another thing that "also" or 还有 brings in."""
    if reading.intent is Intent.INQUIRY and is_a_report(reading):
        return all(old.intent is Intent.INQUIRY for old in matter.faults)
    if _is_a_new_outage(reading, matter):
        return True
    is_set_off = "separate" in reading.cues and not shares_a_fault(reading, matter)
    if is_a_plain_report(reading) and (is_set_off or is_elsewhere(reading, matter)):
        return True
    is_apart = not reading.cues.isdisjoint({"separate", "too"}) or reading.chances.report >= 0.8
    is_apart = is_apart or (is_a_report(reading) and any(old.emergency for old in matter.faults))
    is_routine = reading.intent is Intent.REPAIR or "separate" in reading.cues
    return reading.act is Act.NONE and is_apart and is_routine and is_of_another_thing(reading, matter)


def _is_a_new_outage(reading: Reading, matter: Matter) -> bool:
    """Today's "no water" is not last week's dripping tap, though the things are related."""
    outages = {outage_of(each) for each in reading.firm_faults} - {None}
    is_other = outages.isdisjoint(map(outage_of, matter.faults))
    return bool(outages) and is_other and reading.at - matter.spoken_at > IN_MIND
