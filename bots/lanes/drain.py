import logging
import threading
from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from bots.lanes import leases
from bots.lanes.leases import LeaseLost
from bots.lanes.outages import DATABASE_FAILURES
from bots.lanes.renewal import renewed
from bots.lanes.shutdown import stopping, under_way
from bots.lanes.wakeups import may_drain, take_next_myself
from bots.lanes.workers import worker_for

logger = logging.getLogger(__name__)

BROKEN_LANE_PAUSE = timedelta(seconds=30)
SOCKET_THREADS = 8  # conversations of one bot that can wait for its socket at once

_lock = threading.Lock()
_draining: Counter[str] = Counter()
_turned_away: set[str] = set()


def drain(queue: str) -> None:
    """Take turns until no lane of the queue is due. If its threads are all at work, leave it to them."""
    while _take_a_place(queue):
        try:
            while may_drain(queue) and take_turn(queue):
                pass
        finally:
            missed_a_call = _leave_the_place(queue)
        if not missed_a_call:
            return


def _take_a_place(queue: str) -> bool:
    with _lock:
        if _draining[queue] >= settings.LANE_THREADS.get(queue, SOCKET_THREADS):
            _turned_away.add(queue)
            return False
        _draining[queue] += 1
        return True


def _leave_the_place(queue: str) -> bool:
    """Whether a call was turned away meanwhile: its work may have come after this thread's last look."""
    with _lock:
        _draining[queue] -= 1
        missed_a_call = queue in _turned_away
        _turned_away.discard(queue)
        return missed_a_call


@under_way()
def take_turn(queue: str) -> bool:
    """One turn on the lane that has waited longest, so that a busy lane delays no other. False if none."""
    if stopping.is_set() or not leases.any_due(queue):
        return False
    lease = None
    try:
        with transaction.atomic():
            lease = leases.claim(queue)
            if lease is None:
                return False
            worker = worker_for(lease)
            if not worker.begin():
                return True
    except Exception as error:
        if lease is None or isinstance(error, DATABASE_FAILURES):
            raise
        set_aside(lease.key, error)
        return True

    take_next_myself(queue)
    try:
        with renewed(lease):
            worker.run()
    except LeaseLost:
        logger.warning("lane %s passed to another worker; this turn is dropped", lease.key)
    finally:
        take_next_myself(None)
    return True


def set_aside(key: str, error: Exception) -> None:
    """A lane whose worker cannot even start must not stand in front of the others."""
    logger.error("lane %s cannot be worked on", key, exc_info=error)
    leases.postpone(key, until=timezone.now() + BROKEN_LANE_PAUSE)
