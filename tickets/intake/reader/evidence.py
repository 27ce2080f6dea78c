"""What there is to go on, in the whole message and in a part of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tickets.intake.place import COMMON, Role
from tickets.intake.reader.clauses import Clause, Kind, Parse, Sign
from tickets.intake.reader.vocabulary import Thing
from tickets.intake.rules.places import is_enough

FAULTY = (Kind.TROUBLE, Kind.SYMPTOM, Kind.HINT)
NUMBERED = (Role.BUILDING, Role.FLOOR, Role.ROOM)
LONGEST_REMARK = {"zh": 16, "en": 60}  # characters


@dataclass(frozen=True)
class Tone:
    """What the whole message shows of its purpose."""

    asks: bool  # for somebody to come or act
    to_desk: bool
    question: bool
    chatty: bool  # praise, plans, neighbourly talk
    gossip: bool  # about what people do, more than about things
    rambling: bool  # longer than a remark
    unreal: bool  # a drill, the news, a story
    off_topic: bool  # about food, sport, love or work, with nothing of the building in it
    addressed: bool  # it gives a numbered place
    placed: bool  # it gives any place

    @classmethod
    def of(cls, parse: Parse) -> "Tone":
        places = [mention.place for mention in parse.mentions if not mention.faint]
        placed = any(
            place.has(*COMMON, Role.INNER) or not place.bare or len(place.text) > 2 for place in places
        )
        grounded = placed or parse.says("urgent") or parse.says("asks_desk")
        return cls(
            asks=parse.says("asks"),
            to_desk=parse.says("to_desk"),
            question=parse.says("question"),
            chatty=parse.says("chatty"),
            gossip=parse.says("gossip"),
            rambling=len(parse.plain) > LONGEST_REMARK[parse.words.language],
            unreal=parse.says("unreal") and not parse.says("for_real"),
            addressed=any(is_enough(place) and not place.bare and place.has(*NUMBERED) for place in places),
            placed=placed,
            off_topic=parse.says("off_topic") and not grounded,
        )


class Evidence:
    """What a run of clauses offers to judge it by."""

    def __init__(self, clauses: Sequence[Clause], parse: Parse, tone: Tone) -> None:
        self.tone = tone
        self._words = parse.words
        self._text = "".join(clause.text for clause in clauses)
        self._signs = [sign for clause in clauses for sign in clause.signs]
        named = [found.meaning for clause in clauses for found in clause.things]
        self.things = [thing for thing in named if not thing.is_personal]
        self.personal = bool(named) and named[0].is_personal

    def signs(self, *kinds: Kind) -> list[Sign]:
        return [sign for sign in self._signs if sign.kind in kinds]

    def implied(self, *kinds: Kind) -> list[Thing]:
        return [sign.implies for sign in self.signs(*kinds) if sign.implies]

    def says(self, cue: str) -> bool:
        return self._words.says(cue, self._text)
