"""What a run of clauses amounts to: an intent, how sure that is, and the things concerned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tickets.intake.reader.clauses import Clause, Kind, Parse, Sign
from tickets.intake.reader.evidence import FAULTY, Evidence, Tone
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.reading import Certainty, Intent

# Matters whose words are as much at home in private life: "pick up", "book", "so rude".
LOOSE_MATTERS = ("booking", "cleaning", "dirt", "fitting", "hours", "pickup", "staff")


@dataclass(frozen=True)
class Verdict:
    intent: Intent
    certainty: Certainty
    things: tuple[Thing, ...] = ()  # the chief one first
    emergency: bool = False


def judge(clauses: Sequence[Clause], parse: Parse, tone: Tone) -> Verdict | None:
    evidence = Evidence(clauses, parse, tone)
    if tone.off_topic and all(thing.is_everyday for thing in evidence.things):
        return None
    if (hazards := evidence.implied(Kind.HAZARD)) and not tone.unreal:
        return Verdict(Intent.REPAIR, Certainty.SURE, _ranked([*hazards, *evidence.things]), emergency=True)
    verdict = _routine(evidence)
    if not verdict or tone.to_desk:
        return verdict
    if verdict.certainty is Certainty.GUESS:
        idle = tone.rambling and not tone.addressed and tone.gossip
        return None if idle and not tone.asks else verdict
    if tone.addressed:
        return verdict
    return verdict if _stands_alone(verdict, evidence) else replace(verdict, certainty=Certainty.GUESS)


def _stands_alone(verdict: Verdict, evidence: Evidence) -> bool:
    """Whether words with no address, and not said to the desk, are enough to answer."""
    tone = evidence.tone
    solid = any(not thing.is_everyday for thing in evidence.things)
    ours = (tone.placed and not tone.gossip) or evidence.says("premises") or evidence.says("asks_desk")
    if verdict.intent is Intent.REPAIR:
        if verdict.certainty is Certainty.SURE:
            return ours or tone.placed or not (tone.gossip and (tone.rambling or not solid))
        if tone.gossip or not verdict.things:
            return ours and not tone.gossip
        return ours or tone.asks or not (tone.rambling or tone.question)
    if ours or evidence.says("blames"):
        return True
    if tone.gossip and not (solid and tone.asks):
        return False
    if verdict.intent is Intent.INQUIRY and verdict.certainty < Certainty.SURE:
        return not tone.rambling and evidence.says("asks_how")
    loose = bool(verdict.things) and all(thing.name in LOOSE_MATTERS for thing in verdict.things)
    return solid or not loose or (tone.asks and evidence.says("formal"))


def _routine(evidence: Evidence) -> Verdict | None:
    repair = _repair(evidence)
    if not (repair and repair.things) and (pleas := evidence.implied(Kind.PLEA)):
        return Verdict(Intent.REPAIR, Certainty.GUESS, _ranked(pleas))
    if repair and repair.certainty is Certainty.SURE and not evidence.says("blames"):
        return _instead_of_repair(evidence) or repair
    verdicts = [_complaint(evidence), _request(evidence), repair, _inquiry(evidence)]
    return max(filter(None, verdicts), key=lambda verdict: verdict.certainty, default=None)


def _instead_of_repair(evidence: Evidence) -> Verdict | None:
    """A nuisance or a question whose own words hold all the symptoms: "rubbish blocking the door"."""
    if evidence.says("asks_when") and (topics := evidence.implied(Kind.TOPIC, Kind.TROUBLE, Kind.SERVICE)):
        return Verdict(Intent.INQUIRY, Certainty.SURE, _ranked(topics))
    if evidence.says("orders") and not evidence.signs(Kind.SYMPTOM) and (request := _request(evidence)):
        return request
    nuisances = evidence.signs(Kind.NUISANCE)
    faults = evidence.signs(Kind.SYMPTOM, Kind.TROUBLE)
    if any(sign.close and _is_of_equipment(sign) for sign in faults):
        return None  # "the fan is making a racket"
    if nuisances and all(_overlaps(sign, nuisances) or not (sign.subject or sign.implies) for sign in faults):
        return _complaint(evidence)
    return None


def _repair(evidence: Evidence) -> Verdict | None:
    tone = evidence.tone
    signs = [sign for sign in evidence.signs(*FAULTY) if not _is_private(sign)]
    signs.sort(key=lambda sign: sign.kind is Kind.HINT)
    named = set(evidence.things)
    subjects = [sign.subject for sign in signs if sign.subject and sign.subject in named]
    things = _ranked([*subjects, *evidence.things, *(sign.implies for sign in signs if sign.implies)])
    if evidence.personal and not any(sign.subject or sign.implies for sign in signs):
        return None
    certainty = _certainty(signs, things, tone)
    if (
        certainty is None
        and signs
        and not (tone.chatty or tone.question or evidence.says("call"))
        and evidence.says("states")
    ):
        certainty = Certainty.GUESS  # something unknown is somehow amiss
    if certainty is None or (tone.unreal and not tone.asks and not tone.addressed):
        return None
    return Verdict(Intent.REPAIR, certainty, things)


def _certainty(signs: Sequence[Sign], things: Sequence[Thing], tone: Tone) -> Certainty | None:
    """A report needs less of a symptom the more surely its thing is the desk's, and the other way round."""
    kinds = {sign.kind for sign in signs}
    solid = any(not thing.is_everyday for thing in things)
    whole = any(not thing.is_part for thing in things)
    meant = tone.addressed or tone.asks
    focused = tone.placed or tone.to_desk or not tone.gossip
    if Kind.TROUBLE in kinds or (Kind.SYMPTOM in kinds and things and (solid or meant or tone.placed)):
        return Certainty.SURE if whole else Certainty.LIKELY
    if Kind.SYMPTOM in kinds:
        likely = meant or ((things or tone.placed or tone.to_desk) and focused and not tone.chatty)
        return Certainty.LIKELY if likely else Certainty.GUESS
    if tone.chatty and not tone.asks:
        return None
    close = solid and focused and not tone.question and any(sign.close for sign in signs)
    if things and (close or (signs and meant) or (tone.asks and (solid or tone.placed))):
        return Certainty.LIKELY
    if (solid or (tone.addressed and (things or signs))) and (signs or not tone.question):
        return Certainty.GUESS
    return None


def _complaint(evidence: Evidence) -> Verdict | None:
    tone = evidence.tone
    nuisances = _ranked(evidence.implied(Kind.NUISANCE))
    if evidence.says("complains") and not tone.off_topic:
        return Verdict(Intent.COMPLAINT, Certainty.SURE, nuisances)
    meant = bool(nuisances) and (tone.asks or tone.to_desk or evidence.says("annoyed"))
    if tone.unreal or (tone.chatty and not meant):
        return None
    ours = tone.placed or tone.to_desk or evidence.says("blames") or evidence.says("community")
    if not nuisances:
        return Verdict(Intent.COMPLAINT, Certainty.LIKELY) if ours and _is_a_grievance(evidence) else None
    sure = meant or ours or not all(thing.is_everyday for thing in nuisances)
    return Verdict(Intent.COMPLAINT, Certainty.SURE if sure else Certainty.GUESS, nuisances)


def _is_a_grievance(evidence: Evidence) -> bool:
    """The tone of a complaint, about something that the vocabulary does not know."""
    if evidence.says("community") and evidence.says("adverse"):
        return True
    faulty = any(sign.kind is not Kind.HINT or sign.close for sign in evidence.signs(*FAULTY))
    return evidence.says("aggrieved") and not faulty


def _request(evidence: Evidence) -> Verdict | None:
    tone = evidence.tone
    services = evidence.implied(Kind.SERVICE)
    if evidence.says("asks_how"):
        return None
    if not services:
        ordered = evidence.says("orders") and (tone.placed or tone.to_desk) and not tone.chatty
        return Verdict(Intent.REQUEST, Certainty.LIKELY) if ordered and not evidence.signs(*FAULTY) else None
    plain = not all(thing.is_everyday for thing in services)
    if tone.asks or (evidence.says("wants") and (plain or tone.to_desk or tone.addressed)):
        return Verdict(Intent.REQUEST, Certainty.SURE, _ranked(services))
    if tone.addressed and not tone.chatty:
        return Verdict(Intent.REQUEST, Certainty.LIKELY, _ranked(services))
    return None


def _inquiry(evidence: Evidence) -> Verdict | None:
    tone = evidence.tone
    if not evidence.says("question"):
        return None
    topics = evidence.implied(Kind.TOPIC, Kind.SERVICE)
    if any(not topic.is_everyday for topic in topics):
        return Verdict(Intent.INQUIRY, Certainty.SURE, _ranked(topics))
    if evidence.says("enquires") or (topics and tone.to_desk):
        return Verdict(Intent.INQUIRY, Certainty.LIKELY, _ranked(topics))
    ours = tone.to_desk or any(not thing.is_everyday for thing in evidence.things) or tone.placed
    if ours and not tone.chatty and evidence.says("asks_how"):
        return Verdict(Intent.INQUIRY, Certainty.LIKELY, _ranked([*topics, *evidence.things]))
    return None


def _is_of_equipment(sign: Sign) -> bool:
    return bool(sign.subject and not sign.subject.is_everyday and not sign.subject.is_part)


def _is_private(sign: Sign) -> bool:
    return bool(sign.subject and sign.subject.is_personal)


def _overlaps(sign: Sign, others: Iterable[Sign]) -> bool:
    return any(sign.start < other.end and other.start < sign.end for other in others)


def _ranked(things: Iterable[Thing]) -> tuple[Thing, ...]:
    return tuple(sorted(dict.fromkeys(things), key=lambda thing: (thing.is_part, thing.is_any_part)))
