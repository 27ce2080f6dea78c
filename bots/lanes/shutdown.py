"""How a process stops: its turns finish, or their lanes go to the next process at once."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import close_old_connections, transaction
from django.utils import timezone

from bots.lanes.leases import Due, Lease, LeaseLost
from bots.lanes.outages import DATABASE_FAILURES
from bots.lanes.renewal import held
from bots.lanes.workers import worker_for

logger = logging.getLogger(__name__)

READING_SECONDS = 1  # what a turn that can be taken again is given to finish
SENDING_SECONDS = 7  # and one that cannot
EXIT_SECONDS = 9.5  # Docker kills a process after ten

stopping = threading.Event()

_turns: set[object] = set()


@contextmanager
def under_way() -> Iterator[None]:
    """Around a whole turn, from before it looks at `stopping`, so that no claim slips past a stop."""
    _turns.add(turn := object())
    try:
        yield
    finally:
        _turns.remove(turn)


def stop_turns() -> None:
    """The caller exits next. If that or the database hangs, the process is ended, and its leases run out."""
    stopping.set()
    threading.Timer(EXIT_SECONDS, os._exit, [1]).start()
    started = time.monotonic()
    _wait_until(lambda: not _turns, deadline=started + READING_SECONDS)
    repeatable = {lease for lease in held() if worker_for(lease).repeatable}
    _hand_over(repeatable)
    _wait_until(lambda: len(_turns) <= len(held() & repeatable), deadline=started + SENDING_SECONDS)
    _hand_over(held() - repeatable)


def _wait_until(condition: Callable[[], bool], *, deadline: float) -> None:
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)


def _hand_over(leases: set[Lease]) -> None:
    try:
        for lease in leases:
            with suppress(LeaseLost), transaction.atomic():  # it may have finished this instant
                lease.confirm()
                if (worker := worker_for(lease)).repeatable:
                    lease.release(Due(lease.queue, timezone.now()))
                else:
                    worker.recover()
    except DATABASE_FAILURES as error:
        logger.warning("lanes could not be handed over, and wait for their leases to end: %s", error)
    finally:
        close_old_connections()
