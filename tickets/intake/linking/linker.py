"""Plain evidence settles what a message is about. Otherwise each candidate is scored."""

from dataclasses import replace

from tickets.intake.linking import features
from tickets.intake.linking.exclusions import cannot_be_about
from tickets.intake.linking.network import common_words_in, network_in
from tickets.intake.linking.plain import plain_link
from tickets.intake.linking.readings import is_a_plain_report, is_a_report, is_terse
from tickets.intake.linking.scene import Scene
from tickets.intake.place import Relation
from tickets.intake.reader.weights import Learned
from tickets.intake.reading import Act, Reading, Speaker
from tickets.intake.rules.faults import is_about
from tickets.intake.rules.incidents import is_one_outage
from tickets.intake.rules.links import SURE, Link, Matter
from tickets.intake.rules.places import Fit, fit
from tickets.intake.rules.state import State

PLAINLY_IDLE = 0.9
NO_TALK = 0.9
LATEST = 5  # matters that are candidates just for being recent
MOST_CANDIDATES = 12
# Wording alone misleads on talk unlike any that was learned from. So the chance of a new matter is
# trusted by how many of these the message has: a thing of the building, something wrong, a place, the desk.
TRUST = (0.45, 0.52, 0.65, 0.85, 1)
NEW, IDLE = ["a new matter"], ["idle talk"]


def is_plainly_idle(reading: Reading) -> bool:
    """Whatever was said before, unless its own sender is in the middle of a report."""
    if reading.named_place or reading.photos or reading.danger or reading.is_emergency or reading.unreadable:
        return False
    if reading.unopened or (reading.firm_faults and "premises named" in reading.cues):
        return False
    is_plain = reading.act in (Act.NONE, Act.DISMISS) and not any(each.quoted for each in reading.messages)
    return is_plain and reading.chances.idle >= PLAINLY_IDLE


class Linker:
    def __init__(self, learned: Learned | None = None) -> None:
        self.learned = learned or Learned()

    def link(self, state: State, reading: Reading) -> Link:
        scene = Scene(state, reading)
        if scene.message.speaker is not Speaker.RESIDENT:
            return Link()
        link = plain_link(scene) or (Link() if is_plainly_idle(reading) else self.scored(scene))
        return replace(link, with_neighbour=scene.is_with_neighbour)

    def candidates(self, scene: Scene) -> dict[Matter, list[str]]:
        """The latest matters, and the older ones that the message has something in common with."""
        common, reading = common_words_in(self.learned.folder), scene.reading
        words, quoted = features.pieces_of(reading.text) - common, scene.message.quoted

        def ties(matter: Matter) -> int:
            shared = 2 * (reading.sender in matter.reporters)
            shared += 9 * bool(quoted and quoted.id in matter.messages)
            for fault in matter.faults[:1]:
                shared += 2 * is_about(fault, reading.things)
                shared += min(len(words & features.pieces_of(fault.description)), 3)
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
        is_a_models_word = reading.roles is None and (reading.faults or reading.act is not Act.NONE)
        if reading.is_emergency or is_a_models_word:  # its reader has said that it is no idle talk
            whole = sum(chances) + new + (0 if reading.faults else idle / 4)
            chances, new = [each / whole for each in chances], new / whole
        possible = {
            each: chance
            for each, chance in zip(candidates, chances, strict=True)
            if not cannot_be_about(scene, each)
        }
        new += (sum(chances) - sum(possible.values())) * bool(reading.firm_faults)
        link = _likeliest(possible, new, reading.sender)
        trusted = replace(link, new=link.new * TRUST[_grounds(reading)])
        is_no_talk = link.known + link.others + link.new >= NO_TALK or is_a_plain_report(reading)
        if is_no_talk and is_a_report(reading) and not trusted.sure_of:
            return replace(trusted, new=max(trusted.new, SURE))  # it fits no matter well, so it starts one
        return trusted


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
    own = next((each for each in (best, *alike) if sender in each.reporters), best)
    return Link(own, known, sum(chances.values()) - known, new)


def _grounds(reading: Reading) -> int:
    if reading.roles is None or reading.is_emergency:
        return len(TRUST) - 1
    place = reading.named_place
    is_said = place and place.relation is not Relation.PASSING
    is_placed = bool(is_said or reading.photos or reading.nickname_place)
    is_for_us = reading.to_desk or "to_desk" in reading.cues or reading.act is Act.CALL
    is_named = "premises named" in reading.cues or is_terse(reading)
    return is_named + bool(reading.firm_faults) + is_placed + is_for_us
