"""What needs no weighing. These cases must always come out the same, whatever the weights have learned."""

from datetime import timedelta

from tickets.intake.linking.scene import QUESTION, Scene
from tickets.intake.place import Relation
from tickets.intake.reading import NEW_MATTER, Act, Certainty, Fault, Intent, Reading, Scope, Speaker
from tickets.intake.rules.faults import are_linked
from tickets.intake.rules.incidents import outage_of
from tickets.intake.rules.links import Link, Matter
from tickets.intake.rules.places import Fit, fit, lacks_place
from tickets.intake.rules.state import IN_MIND, RECENT_WINDOW, State

AGREED_WITHIN = timedelta(minutes=10)
BARELY_AGREED_WITHIN = timedelta(hours=1)  # by a "+1" that does not say what it seconds
TERSE = 15  # bytes: five Chinese characters, or three English words


def plain_link(scene: Scene, state: State) -> Link | None:
    """The evidence, strongest first."""
    for evidence in (
        _numbered,
        _quoting_the_desk,
        _proposed,
        _answering_staff,
        _own_fragment,
        _agreeing,
        _speaking_for_another,
    ):
        if link := evidence(scene, state):
            return link
    return None


def _numbered(scene: Scene, state: State) -> Link | None:
    if (number := scene.reading.ticket_number) is None:
        return None
    named = next((each for each in scene.matters if each.ticket and each.ticket.number == number), None)
    if named:
        return Link(named, known=1)
    return None if scene.reading.act is Act.NONE else Link()


def _quoting_the_desk(scene: Scene, state: State) -> Link | None:
    reading, quoted = scene.reading, scene.message.quoted
    matter = next(
        (each for each in scene.matters if each.ticket and quoted and each.ticket.key in quoted.tickets), None
    )
    if matter is None or _is_another_emergency(reading, matter):
        return None
    if scene.answers_staff and matter in scene.own:
        return Link(matter, known=1, answers_staff=True)
    says_nothing = not (reading.place or reading.photos or reading.things) and reading.act is Act.NONE
    is_idle = "small_talk" in reading.cues or (says_nothing and reading.chances.idle >= 0.9)
    return None if is_idle or _is_another(reading, matter) else Link(matter, known=1)


def _proposed(scene: Scene, state: State) -> Link | None:
    """A model's word."""
    if scene.reading.proposed == NEW_MATTER:
        return Link(new=1)
    matter = next(
        (each for each in scene.matters if each.ticket and each.ticket.key == scene.reading.proposed), None
    )
    return Link(matter, known=1, answers_staff=matter in _asked_about(scene)) if matter else None


def _asked_about(scene: Scene) -> list[Matter]:
    sender, last = scene.reading.sender, scene.own_last
    reports = ((each, each.ticket.report_of(sender)) for each in scene.own if each.ticket)
    asked = [matter for matter, report in reports if report and report.asked]
    return asked + [each for each in scene.own if scene.answers_staff and last and last.id in each.messages]


def _answering_staff(scene: Scene, state: State) -> Link | None:
    asked = _asked_about(scene)
    if not asked or scene.is_with_neighbour or _is_another(scene.reading, asked[-1]):
        return None
    return Link(asked[-1], known=1, answers_staff=True)


def _own_fragment(scene: Scene, state: State) -> Link | None:
    """A place that was asked for, or a photo, a place or a correction straight after one's own report."""
    reading, place, last = scene.reading, scene.reading.place, scene.own_last
    if scene.is_with_neighbour or (reading.firm_faults and reading.act is not Act.CORRECT):
        return None
    is_place = place is not None and (
        place.relation in (Relation.HERE, Relation.OWN) or reading.text.startswith(place.text)
    )
    is_answer = is_place and (
        not reading.detail or bool(place and place.is_home) or reading.chances.idle < 0.9
    )
    is_bare = (reading.photos and not reading.text) or (is_place and not reading.detail)
    pending = [each for each in reversed(scene.own) if each.is_pending]
    for matter in pending:
        is_last_said = bool(last and last.id in matter.messages)
        is_fresh = reading.at - matter.spoken_at < state.settings.lifetime
        is_unplaced = any(map(lacks_place, matter.faults))
        if is_answer and is_unplaced and (is_fresh or is_last_said or not reading.detail):
            return Link(matter, known=1)
        if (
            is_fresh
            and (is_last_said or reading.act is Act.CORRECT)
            and (is_bare or _corrects(reading, matter))
        ):
            return Link(matter, known=1)
    return None


def _corrects(reading: Reading, matter: Matter) -> bool:
    is_about_it = not reading.things or _shares_a_fault(reading, matter)
    return (
        reading.act is Act.CORRECT
        and reading.named_place is not None
        and is_about_it
        and reading.chances.idle < 0.9
    )


def _agreeing(scene: Scene, state: State) -> Link | None:
    """A "+1" straight after a neighbour's report."""
    reading, last = scene.reading, scene.previous
    if reading.act not in (Act.AGREE, Act.SAME_AT_HOME) or scene.addressees or reading.chances.idle > 0.9:
        return None
    if not last or last.sender == reading.sender or reading.at - last.at > AGREED_WITHIN:
        return None
    matter = next((each for each in scene.matters if last.id in each.messages and each.is_pending), None)
    return Link(matter, known=1) if matter and not _is_of_another_thing(reading, matter) else None


def _speaking_for_another(scene: Scene, state: State) -> Link | None:
    """A partner or a neighbour gives the flat that a report lacks: "he's on a call, we're A412"."""
    reading, place = scene.reading, scene.reading.named_place
    if not (place and place.is_home and reading.detail) or (
        scene.own_last and scene.own_last.id in scene.spoken_of
    ):
        return None
    unplaced = [
        each
        for each in sorted(scene.matters, key=lambda each: each.spoken_at, reverse=True)
        if reading.at - each.spoken_at < RECENT_WINDOW and reading.sender not in each.reporters
        if any(lacks_place(fault) and fault.scope is not Scope.SHARED for fault in each.faults)
        if not _is_of_another_thing(reading, each)
    ]
    named = [each for each in unplaced if scene.names_its_reporter(each)]
    if not named and "for_another" in reading.cues and not is_a_report(reading):
        named = [each for each in unplaced if each.is_pending][:1]
    return Link(named[0], known=1) if named else None


def cannot_be_about(scene: Scene, matter: Matter) -> bool:
    """Whatever the weights say of it."""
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
        return not (matter.ticket and any(each.sender == reading.sender for each in matter.ticket.witnesses))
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
    if (
        not last
        or last.speaker is not Speaker.RESIDENT
        or last.sender == reading.sender
        or last.id in scene.spoken_of
    ):
        return False
    place = reading.named_place
    names = (
        reading.things or (place and place.relation is not Relation.PASSING) or reading.act is not Act.NONE
    )
    return not (names or reading.photos) and reading.chances.idle >= 0.5 and bool(QUESTION.search(last.text))


def is_a_report(reading: Reading) -> bool:
    least = 0.4 if is_terse(reading) else 0.6
    return reading.act is Act.NONE and bool(reading.firm_faults) and reading.chances.report >= least


def is_a_plain_report(reading: Reading) -> bool:
    """It names a thing of the building and its trouble, in words that read like little else."""
    is_sure = any(each.certainty is Certainty.SURE and each.things for each in reading.faults)
    is_likely = reading.chances.report >= (0.6 if is_terse(reading) else 0.8)
    return is_a_report(reading) and is_sure and is_likely and "premises named" in reading.cues


def is_terse(reading: Reading) -> bool:
    """A fault and nothing else, such as 漏水了 or "no power"."""
    return bool(reading.firm_faults) and len(reading.text.encode()) <= TERSE and "too" not in reading.cues


def _is_their_own(new: Fault, old: Fault) -> bool:
    """Reports about different flats stay apart, and two that name no place may be of different flats."""
    if new.things and old.things and not are_linked(new, old):
        return (new.certainty is Certainty.SURE or lacks_place(old)) and not old.emergency
    if old.emergency or (outage_of(new) and outage_of(new) == outage_of(old)):
        return False
    if new.place and new.place.is_home:
        return new.intent is not Intent.COMPLAINT and (
            old.scope is not Scope.SHARED or fit(new.place, old.place) is Fit.CONFLICT
        )
    if old.intent is Intent.REPAIR and old.place and old.place.is_home and new.certainty is Certainty.SURE:
        return True
    return lacks_place(old) and old.scope is not Scope.SHARED and fit(new.place, old.place) <= Fit.UNKNOWN


def _is_set_apart(reading: Reading, matter: Matter) -> bool:
    """Each question is a matter of its own. So is another thing that "also" or 还有 brings in."""
    if reading.intent is Intent.INQUIRY and is_a_report(reading):
        return all(old.intent is Intent.INQUIRY for old in matter.faults)
    if _is_a_new_outage(reading, matter):
        return True
    is_set_off = "separate" in reading.cues and not _shares_a_fault(reading, matter)
    if is_a_plain_report(reading) and (is_set_off or _is_elsewhere(reading, matter)):
        return True
    is_apart = not reading.cues.isdisjoint({"separate", "too"}) or reading.chances.report >= 0.8
    is_apart = is_apart or (is_a_report(reading) and any(old.emergency for old in matter.faults))
    is_routine = reading.intent is Intent.REPAIR or "separate" in reading.cues
    return reading.act is Act.NONE and is_apart and is_routine and _is_of_another_thing(reading, matter)


def _is_a_new_outage(reading: Reading, matter: Matter) -> bool:
    """Today's "no water" is not last week's dripping tap, though the things are related."""
    outages = {outage_of(each) for each in reading.firm_faults} - {None}
    is_other = outages.isdisjoint(map(outage_of, matter.faults))
    return bool(outages) and is_other and reading.at - matter.spoken_at > IN_MIND


def _shares_a_fault(reading: Reading, matter: Matter) -> bool:
    return any(are_linked(new, old) for new in reading.faults for old in matter.faults)


def _is_of_another_thing(reading: Reading, matter: Matter) -> bool:
    plain = [each for each in reading.faults if each.certainty is Certainty.SURE and each.things]
    known = [old for old in matter.faults if old.things]
    return bool(plain and known) and not any(are_linked(new, old) for new in plain for old in known)


def _is_elsewhere(reading: Reading, matter: Matter) -> bool:
    return all(
        fit(new.place, old.place) is Fit.CONFLICT and set(new.things).isdisjoint(old.things)
        for new in reading.faults
        for old in matter.faults
    )


def _is_another(reading: Reading, matter: Matter) -> bool:
    """It plainly states a fault that is not this one."""
    return _is_another_emergency(reading, matter) or (
        is_a_report(reading) and (_is_elsewhere(reading, matter) or _is_of_another_thing(reading, matter))
    )


def _is_another_emergency(reading: Reading, matter: Matter) -> bool:
    return any(
        new.emergency and not any(are_linked(new, old) for old in matter.faults) for new in reading.faults
    )
