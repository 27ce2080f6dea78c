"""The plug-in point for everything that reacts to messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from django.db import transaction

from bots import message_log
from bots.conversations import lock_conversation
from bots.lanes.leases import Lease
from bots.models import Conversation, Message, Reply, Status
from bots.other_bots import is_in_a_loop
from bots.outbox.replies import say

R = TypeVar("R")

LOGGED_DETAILS = ("ticket", "chat")


@dataclass(frozen=True)
class Outcome:
    status: Status = Status.IGNORED
    details: dict[str, Any] = field(default_factory=dict)  # JSON, shown with the message's result
    passes_on: bool = False  # from the sender's lane: the conversation's handlers get the messages too
    app: str = ""  # these two are kept on the messages, for the handlers behind
    wants: Message.Wants | None = None


class NotYet(Exception):
    """Raised by a handler that has to wait. The turn is taken again later, and is no failure.

    If it waits `behind` another sender's message, it is taken again as soon as that one has been read.
    """

    def __init__(self, seconds: float, *, behind: Message | None = None) -> None:
        super().__init__(seconds)
        self.seconds, self.behind = seconds, behind


@dataclass
class Batch:
    """Messages of one lane that are handled together, oldest first. They share one outcome."""

    conversation: Conversation
    messages: list[Message]
    lease: Lease | None = None  # none while the message is being accepted
    replies: list[Reply] = field(default_factory=list)
    # Writes that `read` leaves for the turn's commit. If there is none, they are made all the same.
    records: list[Callable[[], None]] = field(default_factory=list)

    @property
    def last(self) -> Message:
        return self.messages[-1]

    def say(self, text: str, *, urgent: bool = False, **options: Any) -> Reply:
        """Answer the last message, in its topic. The options are those of `outbox.replies.say`.

        Unless it is `urgent`, an answer to what seems to be another bot is only kept on record.
        """
        options = {"message": self.last, "topic": self.last.topic, **options}
        options["withheld"] = not urgent and is_in_a_loop(options["message"] or self.last)
        reply = say(conversation=self.conversation, text=text, **options)
        self.replies += [reply, *reply.later_parts]
        return reply

    def note(self, event: str, handler: "Handler[Any] | None", outcome: Outcome) -> None:
        message_log.note(
            (each.pk for each in self.messages),
            event,
            handler=handler and type(handler).__name__,
            status=outcome.status,
            state=self.last.state,
            app=outcome.app or None,
            **{name: outcome.details.get(name) for name in LOGGED_DETAILS},
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction on the conversation, freshly read, that only the lane's rightful holder can enter."""
        assert self.lease is not None
        with transaction.atomic():
            lock_conversation(self.conversation)
            self.lease.confirm()
            yield


class Handler(Generic[R]):
    """Reads without a transaction, then commits in a short one.

    `settings.SENDER_HANDLERS` work in the sender's lane; what they leave goes to
    `settings.CONVERSATION_HANDLERS`, in the lane of the topic or the conversation.
    In each list, the first handler that takes a message gets it.
    """

    kinds: ClassVar[frozenset[str]] = frozenset({Message.Kind.MESSAGE})

    def takes(self, message: Message) -> bool:
        """Asked as the message enters a lane, perhaps unsaved, and again at its turn. It writes nothing."""
        return True

    def waits_on_model(self, message: Message) -> bool:
        """If so, `read` runs on the models' threads and gets all that has piled up for it in one batch."""
        return False

    def passes_over(self, batch: Batch) -> Outcome | None:
        """For a sender's handler: the outcome, if it is plain at once that a turn would only pass it on.

        Asked before the message is saved, if it has no files and nothing waits in front of it. It writes
        nothing. The message then takes no turn in its sender's lane, and gets no `glance`.
        """
        return None

    def claims(self, batch: Batch) -> bool:
        """For a sender's handler: whether the message is plainly its business, even in an app's topic."""
        return False

    def glance(self, batch: Batch) -> Outcome | None:
        """For a sender's handler: act in the transaction that accepts the message, without the network.

        Unless this finishes the message, it still takes its turn, with this outcome already on it.
        """
        return None

    def read(self, batch: Batch) -> R | None:
        """The slow part. It may run again after a crash, and writes only inside `batch.locked()`."""
        return None

    def commit(self, batch: Batch, reading: R) -> Outcome:
        """Decide and write. The conversation is locked, and this takes effect exactly once."""
        raise NotImplementedError
