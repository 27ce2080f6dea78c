"""What a message is about beyond doubt, whatever the weights have learned."""

from datetime import timedelta

from tickets.intake.linking.readings import is_a_report, is_elsewhere, is_of_another_thing, shares_a_fault
from tickets.intake.linking.scene import Scene
from tickets.intake.place import Relation
from tickets.intake.reading import NEW_MATTER, Act, Reading, Scope
from tickets.intake.rules.faults import are_linked
from tickets.intake.rules.links import Link, Matter
from tickets.intake.rules.places import lacks_place
from tickets.intake.rules.state import RECENT_WINDOW

AGREED_WITHIN = timedelta(minutes=10)


def plain_link(scene: Scene) -> Link | None:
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
        if link := evidence(scene):
            return link
    return None


def _numbered(scene: Scene) -> Link | None:
    if (number := scene.reading.ticket_number) is None:
        return None
    if named := scene.with_ticket(lambda ticket: ticket.number == number):
        return Link(named, known=1)
    return None if scene.reading.act is Act.NONE else Link()


def _quoting_the_desk(scene: Scene) -> Link | None:
    reading, quoted = scene.reading, scene.message.quoted
    matter = scene.with_ticket(lambda ticket: ticket.key in quoted.tickets) if quoted else None
    if matter is None or _is_another_emergency(reading, matter):
        return None
    if scene.answers_staff and matter in scene.own:
        return Link(matter, known=1, answers_staff=True)
    says_nothing = not (reading.place or reading.photos or reading.things) and reading.act is Act.NONE
    is_idle = "small_talk" in reading.cues or (says_nothing and reading.chances.idle >= 0.9)
    return None if is_idle or _is_another(reading, matter) else Link(matter, known=1)


def _proposed(scene: Scene) -> Link | None:
    """A model's word."""
    if scene.reading.proposed == NEW_MATTER:
        return Link(new=1)
    matter = scene.with_ticket(lambda ticket: ticket.key == scene.reading.proposed)
    return Link(matter, known=1, answers_staff=matter in _asked_about(scene)) if matter else None


def _asked_about(scene: Scene) -> list[Matter]:
    sender, last = scene.reading.sender, scene.own_last
    reports = ((each, each.ticket.report_of(sender)) for each in scene.own if each.ticket)
    asked = [matter for matter, report in reports if report and report.asked]
    return asked + [each for each in scene.own if scene.answers_staff and last and last.id in each.messages]


def _answering_staff(scene: Scene) -> Link | None:
    asked = _asked_about(scene)
    if not asked or scene.is_with_neighbour or _is_another(scene.reading, asked[-1]):
        return None
    return Link(asked[-1], known=1, answers_staff=True)


def _own_fragment(scene: Scene) -> Link | None:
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
        is_fresh = reading.at - matter.spoken_at < scene.settings.lifetime
        is_unplaced = any(map(lacks_place, matter.faults))
        if is_answer and is_unplaced and (is_fresh or is_last_said or not reading.detail):
            return Link(matter, known=1)
        follows_it = is_fresh and (is_last_said or reading.act is Act.CORRECT)
        if follows_it and (is_bare or _corrects(reading, matter)):
            return Link(matter, known=1)
    return None


def _corrects(reading: Reading, matter: Matter) -> bool:
    if reading.act is not Act.CORRECT or not reading.named_place or reading.chances.idle >= 0.9:
        return False
    return not reading.things or shares_a_fault(reading, matter)


def _agreeing(scene: Scene) -> Link | None:
    """A "+1" straight after a neighbour's report."""
    reading, last = scene.reading, scene.previous
    if reading.act not in (Act.AGREE, Act.SAME_AT_HOME) or scene.addressees or reading.chances.idle > 0.9:
        return None
    if not last or last.sender == reading.sender or reading.at - last.at > AGREED_WITHIN:
        return None
    matter = next((each for each in scene.matters if last.id in each.messages and each.is_pending), None)
    return Link(matter, known=1) if matter and not is_of_another_thing(reading, matter) else None


def _speaking_for_another(scene: Scene) -> Link | None:
    """A partner or a neighbour gives the flat that a report lacks: "he's on a call, we're A412"."""
    reading, place = scene.reading, scene.reading.named_place
    has_their_own = scene.own_last and scene.own_last.id in scene.spoken_of
    if has_their_own or not (place and place.is_home and reading.detail):
        return None
    unplaced = [
        each
        for each in sorted(scene.matters, key=lambda each: each.spoken_at, reverse=True)
        if reading.at - each.spoken_at < RECENT_WINDOW and reading.sender not in each.reporters
        if any(lacks_place(fault) and fault.scope is not Scope.SHARED for fault in each.faults)
        if not is_of_another_thing(reading, each)
    ]
    named = [each for each in unplaced if scene.names_its_reporter(each)]
    if not named and "for_another" in reading.cues and not is_a_report(reading):
        named = [each for each in unplaced if each.is_pending][:1]
    return Link(named[0], known=1) if named else None


def _is_another(reading: Reading, matter: Matter) -> bool:
    """It plainly states a fault that is not this one."""
    return _is_another_emergency(reading, matter) or (
        is_a_report(reading) and (is_elsewhere(reading, matter) or is_of_another_thing(reading, matter))
    )


def _is_another_emergency(reading: Reading, matter: Matter) -> bool:
    return any(
        new.emergency and not any(are_linked(new, old) for old in matter.faults) for new in reading.faults
    )
