"""What a reader makes of messages. It only interprets: `rules.decide` says what follows."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from tickets.intake.place import Place

# From this score up a message is a report and has faults. Between the two it is for staff to judge.
SURE_SCORE = 0.6
UNSURE_SCORE = 0.2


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
    GUESS = 1  # kept silently, and a report only once the sender gives a place or says more
    LIKELY = 2  # a report by itself, but only a detail when it follows another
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


@dataclass(frozen=True)
class Reading:
    messages: tuple[Message, ...]  # one or more, of one sender, oldest first
    language: str = ""  # "zh" or "en"; empty when the messages have no words
    faults: tuple[Fault, ...] = ()
    act: Act = Act.NONE
    place: Place | None = None  # named apart from any fault: an answer, a fragment or a correction
    detail: str = ""  # words that add to the sender's report, if there is one
    aside: str = ""  # words that add to it only when they come straight after it
    things: tuple[str, ...] = ()  # what the act or the detail is about
    wrong_things: tuple[str, ...] = ()  # the tap of "not the tap, the shower"
    addressed: bool = False  # plainly meant for the desk, as a bare "any news?" or "never mind" is not
    ticket_number: int | None = None  # the 12 of "cancel #12"
    nickname_place: Place | None = None
    unreadable: bool = False  # it may be a report, so staff must see it
    reader: str = "builtin"
    contacts: tuple[str, ...] = ()  # the phone numbers and door codes, which its descriptions leave out
    score: float = 0.0  # from 0 to 1: how likely it tells the office of something to act on
    roles: Roles = Roles()
    danger: Hazard | None = None  # named, but neither plainly real nor plainly harmless
    greeting: bool = False  # nothing but a greeting, thanks or a sticker
    wants_person: bool = False  # "can I speak to someone?", 转人工
    proposed: str = ""  # the key of the ticket that a model takes it to be about; linking weighs it
    unsure: bool = False  # a model's own doubt, which makes a flag of it

    @property
    def sender(self) -> str:
        return self.messages[-1].sender

    @property
    def at(self) -> datetime:
        return self.messages[-1].at

    @property
    def message_ids(self) -> tuple[str, ...]:
        return tuple(message.id for message in self.messages)

    @property
    def photos(self) -> tuple[str, ...]:
        return tuple(photo for message in self.messages for photo in message.photos)

    @property
    def intent(self) -> Intent:
        return self.faults[0].intent if self.faults else Intent.NOISE
