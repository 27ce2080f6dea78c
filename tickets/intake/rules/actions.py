"""What the rules ask for. Actions are whole values, so applying them takes no judgement."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tickets.intake.reading import Intent
from tickets.intake.rules.state import Context, Flag, Ticket


@dataclass(frozen=True)
class Save:
    """Create the ticket with this key, or make it equal to this value, status and reporters included."""

    ticket: Ticket


@dataclass(frozen=True)
class Keep:
    """Make this the sender's context. None closes it."""

    context: Context | None


@dataclass(frozen=True)
class Close:
    """End a neighbour's context: this message has made a ticket of it."""

    sender: str


@dataclass(frozen=True)
class Raise:
    """Put a message under "Needs a look"."""

    flag: Flag


@dataclass(frozen=True)
class Settle:
    """Take these messages' flags away: a later message has shown what they were."""

    messages: tuple[str, ...]


class News(StrEnum):
    CHASED = "chased"
    ANSWERED = "answered"  # a reporter has answered staff
    FIXED = "fixed"  # proposes to resolve it, which only staff do
    ANSWERED_BY_STAFF = "answered_by_staff"  # an inquiry, in the group: resolve it without a word


@dataclass(frozen=True)
class Mark:
    """Tell staff what this message says of a ticket. It follows the ticket's `Save`, if there is one."""

    ticket: str
    news: News


class Reply(StrEnum):
    ASK_PLACE = "ask_place"
    ASK_FAULT = "ask_fault"
    SAVED = "saved"
    UPDATED = "updated"
    JOINED = "joined"  # added as a reporter to a neighbour's ticket
    CANCELLED = "cancelled"  # with no ticket, the context was dropped
    DETACHED = "detached"  # taken off a ticket that stays open for its other reporters
    ASK_WHICH = "ask_which"  # a cancellation that could mean any of these tickets
    STATUS = "status"  # with no ticket, the sender has none
    REOPENED = "reopened"
    SAFETY = "safety"  # never waits
    PASSED_ON = "passed_on"  # "a person will look", once in a direct chat


class Manner(StrEnum):
    POST = "post"
    REACTION = "reaction"  # where the platform has them, and else nothing
    SILENT = "silent"  # it may still reword a confirmation that has not gone out


@dataclass(frozen=True)
class Say:
    """Reply to the sender. It follows the `Save` of its tickets, whose numbers are found by key."""

    reply: Reply
    language: str
    tickets: tuple[Ticket, ...] = ()
    ask_place: bool = False  # the ticket is saved, and the reply should still ask where
    query: str = ""  # the key of the ticket whose place the register doubts, and the sender should check
    manner: Manner = Manner.POST


Action = Save | Keep | Close | Raise | Settle | Mark | Say


class Outcome(StrEnum):
    """A message's status in the REST API."""

    IGNORED = "IGNORED"  # chat may have it; its actions, if any, still apply
    DUPLICATE = "DUPLICATE"
    HELD = "HELD"
    NEED_MORE_INFO = "NEED_MORE_INFO"
    SAVED = "SAVED"
    UPDATED = "UPDATED"
    CANCELLED = "CANCELLED"
    REPLIED = "REPLIED"


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    actions: tuple[Action, ...] = ()  # to apply in this order
    intent: Intent = Intent.NOISE
    missing: tuple[str, ...] = ()  # "location", "description"
    ticket: str | None = None  # the key of the first ticket touched

    @property
    def flagged(self) -> bool:
        return any(isinstance(action, Raise) for action in self.actions)

    @property
    def actionable(self) -> bool:
        return self.outcome in (Outcome.SAVED, Outcome.UPDATED)
