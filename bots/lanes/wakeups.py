"""Wake-up calls. The database holds the work, so a call that is lost only leaves it to the sweep."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from celery import current_app
from django.db import close_old_connections, transaction
from django.utils import timezone

from bots import live
from bots.models import Queue

logger = logging.getLogger(__name__)

LONGEST_COUNTDOWN = 10  # seconds; what is due later is left to the sweep
BROKER_PAUSE = 2  # seconds without calls after one failed, so that a dead broker slows no message
STAND_BY_SECONDS = 2
MOST_STANDING_BY = 8  # threads for each queue

# The queues that only this process drains, as it holds their sockets.
held_queues: dict[str, Callable[[float], None]] = {}

_CELERY_QUEUES = frozenset(Queue)
_paused_until = 0.0
_this_thread = threading.local()
_standing_by: defaultdict[str, list[threading.Event]] = defaultdict(list)


def may_drain(queue: str) -> bool:
    return queue in _CELERY_QUEUES or queue in held_queues


def wake_on_commit(queue: str, at: datetime) -> None:
    transaction.on_commit(lambda: wake(queue, in_seconds=(at - timezone.now()).total_seconds()))


def wake(queue: str, *, in_seconds: float = 0) -> None:
    if in_seconds <= 0 and getattr(_this_thread, "takes_next", None) == queue:
        _this_thread.takes_next = None
        return
    if in_seconds > LONGEST_COUNTDOWN:
        return
    if wake_here := held_queues.get(queue):
        wake_here(in_seconds)
    elif queue not in _CELERY_QUEUES:
        live.publish(queue, {"type": "queue.due", "in_seconds": in_seconds})
    elif in_seconds <= 0 and _call_one_standing_by(queue):
        return
    elif time.monotonic() >= _paused_until:
        _call_a_worker(queue, in_seconds)


def stand_by(queue: str) -> bool:
    """Wait a moment for this process's next call, which then need not pass the broker. False if none came."""
    waiting, call = _standing_by[queue], threading.Event()
    if len(waiting) >= MOST_STANDING_BY:
        return False
    close_old_connections()
    waiting.append(call)
    call.wait(STAND_BY_SECONDS)
    try:
        waiting.remove(call)
    except ValueError:  # a caller has taken it, if only this instant
        return True
    return False


def _call_one_standing_by(queue: str) -> bool:
    try:
        _standing_by[queue].pop().set()
    except IndexError:
        return False
    return True


def _call_a_worker(queue: str, in_seconds: float) -> None:
    global _paused_until
    try:
        current_app.send_task(
            "bots.tasks.drain",
            args=[str(queue)],
            queue=str(Queue(queue).celery_queue),
            countdown=in_seconds if in_seconds > 0 else None,
            ignore_result=True,
        )
    except Exception as error:
        _paused_until = time.monotonic() + BROKER_PAUSE
        logger.warning("the broker cannot be reached (%s); work waits in the database", type(error).__name__)


def take_next_myself(queue: str | None) -> None:
    """This thread will look at the queue again, so its next call for it need not pass the broker."""
    _this_thread.takes_next = queue
