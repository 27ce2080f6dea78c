"""What a reader makes of messages. It only interprets: `rules.decide` says what follows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum, StrEnum

from tickets.intake.place import Place

NEW_MATTER = "new"
FOREIGN = "other"  # the language of a message that is neither Chinese nor English


class Speaker(StrEnum):
    RESIDENT = "resident"
    STAFF = "staff"  # in the group, or through the desk: "From the desk, about #12"
    DESK = "desk"  # the bot's own questions, confirmations and notices


@dataclass(frozen=True)
class Message:
    id: str
    sender: str
    at: datetime
    text: str = ""
    name: str = ""  # the sender's nickname
    photos: tuple[str, ...] = ()
    photo_digests: tuple[str, ...] = ()  # of their content, where equal photos have different ids
    addressees: tuple[str, ...] = ()  # the nicknames that it @-s, each as its owner's `name` has it
    speaker: Speaker = Speaker.RESIDENT
    quoted: Message | None = None  # what it replies to, of any age, or else what opened its thread
    to_desk: bool = False  # it @-s or quotes the bot, or is said in a direct or a poster's chat
    tickets: tuple[str, ...] = ()  # the keys of those that a post of the bot is about
    is_forwarded: bool = False  # its lines are other people's messages

    def repeats(self, other: Message) -> bool:
        return (
            self.sender == other.sender
            and self.text.split() == other.text.split()
            and (self.photo_digests or self.photos) == (other.photo_digests or other.photos)
        )


class Intent(StrEnum):
    REPAIR = "repair"
    COMPLAINT = "complaint"
    REQUEST = "request"
    INQUIRY = "inquiry"
    NOISE = "noise"


class Scope(StrEnum):
    """Where a fault must be, going by what it is."""

    HOME = "home"  # "my boiler": only a flat's number locates it
    SHARED = "shared"  # a street lamp: never in the sender's flat
    ANY = "any"
    NOWHERE = "nowhere"  # the VPN, a fee: it needs no place


class Certainty(IntEnum):
    """How plainly words state a fault."""

    GUESS = 1  # a thing or a symptom alone
    LIKELY = 2
    SURE = 3


class Hazard(StrEnum):
    GAS = "gas"
    CARBON_MONOXIDE = "carbon_monoxide"
    FIRE = "fire"
    TRAPPED = "trapped"
    INJURY = "injury"
    ELECTRIC = "electric"
    FALLING = "falling"
    FLOOD = "flood"
    OTHER = "other"


@dataclass(frozen=True)
class Fault:
    """One matter for the desk, of any intent. A ticket holds exactly one."""

    intent: Intent
    description: str
    category: str = "other"
    place: Place | None = None
    emergency: bool = False
    scope: Scope = Scope.ANY
    things: tuple[str, ...] = ()  # what is faulty, by vocabulary name: ("tap",)
    related: tuple[str, ...] = ()  # things whose trouble would be this same fault: ("sink", "water")
    separate: bool = False  # the sender set it apart from what came before: "also", 另外
    certainty: Certainty = Certainty.SURE
    photos: tuple[str, ...] = ()  # those of a context that came with this fault; empty on a ticket
    title: str = ""  # what is wrong, in a few words that the group may be told
    hazard: Hazard | None = None  # what kind of emergency it is, where that is known
    same_as: str = ""  # the key of the ticket whose trouble this is too, in another flat: "mine too"
    copied_from: tuple[str, ...] = ()  # the keys of the tickets whose words it took, for erasing their author

    @property
    def is_in_a_home(self) -> bool:
        return bool(self.place and self.place.is_home)

    def at_least_likely(self) -> Fault:
        return replace(self, certainty=max(self.certainty, Certainty.LIKELY))

    def copied(self, *keys: str) -> Fault:
        return replace(self, copied_from=tuple(dict.fromkeys((*self.copied_from, *keys))))


class Act(StrEnum):
    """What messages do besides reporting."""

    NONE = "none"
    CORRECT = "correct"
    CANCEL = "cancel"
    CANCEL_ALL = "cancel_all"
    FIXED = "fixed"  # "it works now": cancels, unless it is about something else
    ASK_STATUS = "ask_status"
    STILL_BROKEN = "still_broken"
    AGREE = "agree"  # "+1"
    SAME_AT_HOME = "same_at_home"  # "mine too"
    CALL = "call"  # asks for a repair without saying of what
    RESUME = "resume"  # takes a cancellation back: "please come after all"
    DISMISS = "dismiss"  # a notice or an advert: nothing in it is held, not even its photos


@dataclass(frozen=True)
class Roles:
    """How likely a message is, by its own words, to play each part in a matter. The rest is idle talk."""

    report: float = 0.0
    detail: float = 0.0
    chase: float = 0.0
    agree: float = 0.0
    withdraw: float = 0.0

    @property
    def idle(self) -> float:
        return 1 - self.report - self.detail - self.chase - self.agree - self.withdraw


@dataclass(frozen=True)
class Reading:
    messages: tuple[Message, ...]  # one or more, of one sender, oldest first
    language: str = ""  # "zh", "en" or FOREIGN; empty when the messages have no words
    faults: tuple[Fault, ...] = ()  # what the words would report. Linking says whether they do.
    act: Act = Act.NONE
    place: Place | None = None  # named apart from any fault: an answer, a fragment or a correction
    detail: str = ""  # words that add to the sender's report, if there is one
    things: tuple[str, ...] = ()  # what the act or the detail is about
    wrong_things: tuple[str, ...] = ()  # the tap of "not the tap, the shower"
    addressed: bool = False  # plainly meant for the desk, as a bare "any news?" or "never mind" is not
    ticket_number: int | None = None  # the 12 of "cancel #12"
    nickname_place: Place | None = None
    unreadable: bool = False  # it may be a report, so staff must see it
    unopened: bool = False  # so may something that came with the words
    unheard: str = ""  # the id of a voice message that has no words
    reader: str = "builtin"
    roles: Roles | None = None  # none from a reader whose word is taken as it stands
    cues: frozenset[str] = frozenset()  # what else linking may go by: "question", "separate"
    danger: Hazard | None = None  # named, but neither plainly real nor plainly harmless
    proposed: str = ""  # the key of the ticket that a model takes it to be about, or NEW_MATTER
    unsure: bool = False  # a model's own doubt, which makes a flag of it

    @property
    def sender(self) -> str:
        return self.messages[-1].sender

    @property
    def at(self) -> datetime:
        return self.messages[-1].at

    @property
    def is_forwarded(self) -> bool:
        return any(each.is_forwarded for each in self.messages)

    @property
    def message_ids(self) -> tuple[str, ...]:
        return tuple(message.id for message in self.messages)

    @property
    def photos(self) -> tuple[str, ...]:
        return tuple(photo for message in self.messages for photo in message.photos)

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages if message.text)

    @property
    def to_desk(self) -> bool:
        return any(message.to_desk for message in self.messages)

    @property
    def is_emergency(self) -> bool:
        return any(fault.emergency for fault in self.faults)

    @property
    def firm_faults(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in self.faults if fault.certainty > Certainty.GUESS)

    @property
    def named_place(self) -> Place | None:
        """The place of its fault, or else the one that it names apart."""
        if self.place and self.place.is_home and not self.firm_faults:
            return self.place
        return next((fault.place for fault in self.faults if fault.place), self.place)

    @property
    def intent(self) -> Intent:
        """What its own words make it, with no regard to what was said before."""
        is_report = self.roles is None or self.roles.idle < 0.5 or self.is_emergency
        return self.faults[0].intent if self.faults and is_report else Intent.NOISE

    @property
    def chances(self) -> Roles:
        """A reader with no score of its own is taken at its word."""
        if self.roles:
            return self.roles
        match self.act:
            case Act.AGREE | Act.SAME_AT_HOME:
                return Roles(agree=1)
            case Act.ASK_STATUS | Act.STILL_BROKEN | Act.RESUME:
                return Roles(chase=1)
            case Act.CANCEL | Act.CANCEL_ALL | Act.FIXED:
                return Roles(withdraw=1)
        if self.faults and self.act is not Act.CORRECT:
            return Roles(report=0.9, detail=0.1)
        return Roles(detail=float(bool(self.faults or self.place or self.detail)))
