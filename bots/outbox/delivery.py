"""The one way out, for replies and orders alike: in order, under a stable key, never blindly twice."""

import logging
from abc import abstractmethod
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, ClassVar, Generic, TypeVar

from django.db import close_old_connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from bots import message_log
from bots.lanes.leases import Due, schedule
from bots.lanes.outages import outlasts_the_database
from bots.lanes.workers import Worker
from bots.models import Delivery
from bots.models.deliveries import GIVEN_UP
from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError, UnknownOutcome
from common.prepared import first, prepared, update
from common.text import storable

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 600
KEEP_TRYING_FOR = timedelta(days=1)

D = TypeVar("D", bound=Delivery)
State = Delivery.State


class Outbox(Worker, Generic[D]):
    row: D
    set_by_send: ClassVar[tuple[str, ...]] = ()  # fields of the row that `send` fills in

    @staticmethod
    @abstractmethod
    def rows() -> QuerySet[D]:
        """All rows of the model, with the relations that `send` reads."""

    @abstractmethod
    def queue(self, row: D) -> str: ...

    @abstractmethod
    def deduplicates(self, row: D) -> bool:
        """Whether the receiver ignores a second delivery under the same key."""

    @abstractmethod
    def send(self, row: D) -> None:
        """Deliver it, or raise a `DeliveryError`. No transaction is open."""

    @abstractmethod
    def finished(self, row: D) -> None:
        """It was sent, or given up. Runs in the transaction that records this."""

    def hold(self, row: D) -> datetime | None:
        """A last look before sending: until when to hold the row, if at all."""
        return None

    def begin(self) -> bool:
        row = self._first_in_line()
        if row is None or row.next_attempt_at > timezone.now() or self.queue(row) != self.lease.queue:
            self._release()
            return False
        if until := self.hold(row):
            row.held_until = until
            row.save(update_fields=["held_until"])
            self._release()
            return False
        row.state, row.attempts = State.SENDING, row.attempts + 1
        if not update(row, "state", "attempts", state=State.PENDING):
            self._release()  # it was withdrawn this instant
            return False
        self.row = row
        return True

    def run(self) -> None:
        close_old_connections()
        failure = None
        try:
            self.send(self.row)
        except DeliveryError as error:
            failure = error
        except Exception as error:
            logger.exception("sending on lane %s failed", self.lease.key)
            failure = UnknownOutcome(type(error).__name__)
        self._end_turn(failure)

    @outlasts_the_database
    @transaction.atomic
    def _end_turn(self, failure: DeliveryError | None) -> None:
        self.lease.confirm()
        self.record(self.row, failure)
        self._release()

    def recover(self) -> None:
        for row in self._lane(State.SENDING):
            self.record(row, UnknownOutcome("the process stopped while sending"))
        self._release()

    def record(self, row: D, failure: DeliveryError | None) -> None:
        now = timezone.now()
        row.error = storable(str(failure or ""))
        if failure is None:
            row.state, row.sent_at = State.SENT, now
        elif isinstance(failure, PermanentError):
            row.state = State.FAILED
        elif isinstance(failure, UnknownOutcome) and not self.deduplicates(row):
            row.state = State.UNKNOWN
        elif now - row.held_until > KEEP_TRYING_FOR:
            row.state = State.UNKNOWN if isinstance(failure, UnknownOutcome) else State.FAILED
        else:
            row.state, row.next_attempt_at = State.PENDING, now + _pause(row.attempts, failure)
        message_log.note_delivery(row, failure=failure)
        # Only these fields: its words, or the whole row, may have been erased during the call.
        stored = update(row, "state", "error", "sent_at", "next_attempt_at", *self.set_by_send)
        if stored and row.state != State.PENDING:
            self.finished(row)

    def _lane(self, state: str) -> QuerySet[D]:
        return self.rows().filter(state=state, lane=self.lease.key).order_by("id")

    def _first_in_line(self) -> D | None:
        row: D | None = first(_first_not_held(self.lease.key, timezone.now(), rows=self.rows))
        return row

    def _release(self) -> None:
        row = first(_held_the_shortest(self.lease.key, rows=self.rows))
        if row:
            row = self._first_in_line() or row
        self.lease.release(Due(self.queue(row), max(row.held_until, row.next_attempt_at)) if row else None)


@prepared
def _first_not_held(lane: str, now: datetime, *, rows: Callable[[], QuerySet[Any]]) -> QuerySet[Any]:
    return rows().filter(state=State.PENDING, lane=lane, held_until__lte=now).order_by("id")[:1]


@prepared
def _held_the_shortest(lane: str, *, rows: Callable[[], QuerySet[Any]]) -> QuerySet[Any]:
    return rows().filter(state=State.PENDING, lane=lane).order_by("held_until")[:1]


def _pause(attempts: int, failure: DeliveryError) -> timedelta:
    doubling = min(2**attempts, LONGEST_PAUSE_SECONDS)
    asked_for = failure.retry_after if isinstance(failure, TemporaryError) else None
    return timedelta(seconds=min(asked_for or doubling, KEEP_TRYING_FOR.total_seconds()))


@transaction.atomic
def send_again(*, row: Delivery, queue: str) -> bool:
    """A person's decision to retry what was given up, under the same key. False if it was not given up."""
    now = timezone.now()
    schedule(row.lane, Due(queue, now))
    given_up = type(row)._default_manager.filter(pk=row.pk, state__in=GIVEN_UP)
    return bool(given_up.update(state=State.PENDING, attempts=0, held_until=now, next_attempt_at=now))


@transaction.atomic
def try_now(*, row: Delivery, queue: str) -> bool:
    """Cut the pause before its next attempt short. False if it does not wait for one."""
    now = timezone.now()
    schedule(row.lane, Due(queue, now))
    waiting = type(row)._default_manager.filter(pk=row.pk, state=State.PENDING)
    return bool(waiting.update(next_attempt_at=now))
