"""A number or a quoted post settles what a message is about. Otherwise each candidate is scored."""

from dataclasses import replace

from tickets.intake.linking import features
from tickets.intake.linking.network import common_words_in, network_in
from tickets.intake.linking.scene import Scene
from tickets.intake.place import Relation
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import NEW_MATTER, Act, Certainty, Intent, Reading, Speaker
from tickets.intake.rules.faults import are_linked, is_about
from tickets.intake.rules.incidents import is_one_outage
from tickets.intake.rules.links import Link, Matter
from tickets.intake.rules.places import Fit, fit, lacks_place
from tickets.intake.rules.state import Context, State

PLAINLY_IDLE = 0.9
LATEST = 5  # matters that are candidates just for being recent
MOST_CANDIDATES = 12
UNGROUNDED = 0.55  # of the chance of a new matter is left where only the wording speaks for one
NEW, IDLE = ["a new matter"], ["idle talk"]


def is_plainly_idle(reading: Reading) -> bool:
    """Whatever was said before, unless its own sender is in the middle of a report."""
    if reading.named_place or reading.photos or reading.danger or reading.is_emergency or reading.unreadable:
        return False
    is_plain = reading.act in (Act.NONE, Act.DISMISS) and not any(each.quoted for each in reading.messages)
    return is_plain and features.roles_of(reading).idle >= PLAINLY_IDLE


class Linker:
    def __init__(self, learned: Learned | None = None) -> None:
        self.learned = learned or Learned()

    def link(self, state: State, reading: Reading) -> Link:
        scene = Scene(state, reading)
        if scene.message.speaker is not Speaker.RESIDENT:
            return Link()
        link = _stated(scene, state) or (Link() if is_plainly_idle(reading) else self.scored(scene))
        return replace(link, with_neighbour=scene.is_with_neighbour)

    def candidates(self, scene: Scene) -> dict[Matter, list[str]]:
        """The latest matters, and the older ones that the message has something in common with."""
        common, reading = common_words_in(self.learned.folder), scene.reading
        words, quoted = features.pieces_of(reading.text) - common, scene.message.quoted

        def ties(matter: Matter) -> int:
            shared = 2 * (reading.sender in matter.reporters) + 9 * bool(
                quoted and quoted.id in matter.messages
            )
            for fault in matter.faults[:1]:
                shared += 2 * is_about(fault, reading.things) + min(
                    len(words & features.pieces_of(fault.description)), 3
                )
                shared += max(fit(reading.named_place, fault.place), Fit.UNKNOWN)
            return shared

        latest = sorted(scene.matters, key=lambda each: each.spoken_at, reverse=True)
        older = sorted(((ties(each), each) for each in latest[LATEST:]), key=lambda pair: -pair[0])
        chosen = [*latest[:LATEST], *(each for shared, each in older if shared)][:MOST_CANDIDATES]
        return {each: list(features.of_matter(scene, each, common)) for each in chosen}

    def scored(self, scene: Scene) -> Link:
        candidates = self.candidates(scene)
        network, reading = network_in(self.learned.folder), scene.reading
        *chances, new, idle = network.chances(features.of_message(scene), [*candidates.values(), NEW, IDLE])
        if not (reading.faults or reading.act is Act.CALL):
            new = 0
        if reading.is_emergency or (
            reading.roles is None and (reading.faults or reading.act is not Act.NONE)
        ):
            whole = (
                sum(chances) + new + (0 if reading.faults else idle / 4)
            )  # its reader has said that it is no talk
            chances, new = [each / whole for each in chances], new / whole
        link = _likeliest(dict(zip(candidates, chances, strict=True)), new, reading.sender)
        if link.sure_of and reading.sender in link.sure_of.reporters and _is_set_apart(reading, link.sure_of):
            return Link(new=link.known + link.new)
        return link if _is_grounded(reading) else replace(link, new=link.new * UNGROUNDED)


def _likeliest(chances: dict[Matter, float], new: float, sender: str) -> Link:
    """The tickets of one outage share their chances, and the sender's own stands for them."""
    if not chances:
        return Link(new=new)
    best = max(chances, key=chances.__getitem__)
    alike = [
        each
        for each in chances
        if each is best or (best.ticket and each.ticket and is_one_outage(best.ticket, each.ticket))
    ]
    known = sum(chances[each] for each in alike)
    own = (
        best if sender in best.reporters else next((each for each in alike if sender in each.reporters), best)
    )
    return Link(own, known, sum(chances.values()) - known, new)


def _stated(scene: Scene, state: State) -> Link | None:
    """What needs no weighing: a number, a quoted post, a model's word, or a question that is still open."""
    reading, quoted = scene.reading, scene.message.quoted
    tickets = [(each, each.ticket) for each in scene.matters if each.ticket]
    for matter, ticket in tickets:
        if reading.ticket_number is not None and ticket.number == reading.ticket_number:
            return Link(matter, known=1)
    if reading.ticket_number is not None and reading.act is not Act.NONE:
        return Link()
    own = sorted(
        (each for each in scene.matters if reading.sender in each.reporters), key=lambda each: each.spoken_at
    )
    if named := [matter for matter, ticket in tickets if quoted and ticket.key in quoted.tickets]:
        matter = next((each for each in named if each in own), named[0])
        is_answer = scene.answers_staff and matter in own
        if is_answer or not (_is_another(reading, matter) or "small_talk" in reading.cues):
            return Link(
                matter, known=1, answers_staff=is_answer and not _is_another_emergency(reading, matter)
            )
    if reading.proposed == NEW_MATTER:
        return Link(new=1)
    if proposed := [matter for matter, ticket in tickets if ticket.key == reading.proposed]:
        return Link(proposed[0], known=1, answers_staff=scene.answers_staff and proposed[0] in own)
    return None if scene.is_with_neighbour else _answered(scene, own, state.context)


def _answered(scene: Scene, own: list[Matter], context: Context | None) -> Link | None:
    reading = scene.reading
    asked = [
        each
        for each in own
        if each.ticket and (report := each.ticket.report_of(reading.sender)) and report.asked
    ]
    if scene.answers_staff and scene.own_last:
        asked += [each for each in own if scene.own_last.id in each.messages]
    if asked and not _is_another(reading, asked[-1]):
        return Link(asked[-1], known=1, answers_staff=True)
    place = reading.place
    if not place or place.relation in (Relation.PASSING, Relation.CAUSE):
        return None
    is_bare = not reading.detail or place.is_home
    for matter in reversed(own):
        is_open_question = matter.source is context and context.questions
        is_unplaced = matter.ticket and matter.ticket.is_pending and lacks_place(matter.ticket.fault)
        is_last_said = scene.own_last and scene.own_last.id in matter.messages
        if (is_open_question or (is_unplaced and (is_last_said or is_bare))) and not reading.firm_faults:
            return Link(matter, known=1) if is_bare or features.roles_of(reading).idle < 0.9 else None
    return None


def _is_another(reading: Reading, matter: Matter) -> bool:
    """It plainly states a fault that is not this one."""
    if _is_another_emergency(reading, matter):
        return True
    plain = [each for each in reading.faults if each.certainty is Certainty.SURE and each.things]
    is_report = reading.act is Act.NONE and features.roles_of(reading).report >= 0.5
    return is_report and any(not any(are_linked(new, old) for old in matter.faults) for new in plain)


def _is_grounded(reading: Reading) -> bool:
    """It names something of the building, a place in it, or the desk."""
    place = reading.named_place
    is_placed = place is not None and not place.bare and place.relation is not Relation.PASSING
    is_named = "premises named" in reading.cues or "to_desk" in reading.cues or reading.to_desk
    return reading.roles is None or reading.is_emergency or is_placed or is_named or bool(reading.photos)


def _is_set_apart(reading: Reading, matter: Matter) -> bool:
    """Each question is a matter of its own. So is another thing that "also" or 还有 brings in."""
    if (
        reading.intent is Intent.INQUIRY
        and reading.act is Act.NONE
        and features.roles_of(reading).report >= 0.5
    ):
        return all(old.intent is Intent.INQUIRY for old in matter.faults) and bool(reading.firm_faults)
    plain = [each for each in reading.faults if each.certainty is Certainty.SURE and each.things]
    is_apart = not reading.cues.isdisjoint({"separate", "too"}) and reading.act is Act.NONE
    olds = [old for old in matter.faults if old.things]
    return is_apart and bool(plain and olds) and not any(are_linked(plain[0], old) for old in olds)


def _is_another_emergency(reading: Reading, matter: Matter) -> bool:
    return any(
        new.emergency and not any(are_linked(new, old) for old in matter.faults) for new in reading.faults
    )
