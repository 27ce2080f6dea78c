"""Scheduling, claiming and releasing lanes. These run for every message, hence the SQL.

Locks are taken in one order: the conversation, then the lane, then the lane's items.
"""

import secrets
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from bots.lanes.wakeups import wake_on_commit

_DUE = "SELECT key FROM bots_lane WHERE queue = %s AND lease = '' AND due_at <= %s"

LONGEST_ROUND = 32  # turns
Value = str | int | datetime

_served: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LONGEST_ROUND))  # by queue


class LeaseLost(Exception):
    """The lane has passed to another worker, so this one may write nothing."""


class Due(NamedTuple):
    queue: str
    at: datetime


def lane_key(kind: str, number: int) -> str:
    return f"{kind}:{number}"


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LANE_LEASE_SECONDS)


def schedule(key: str, due: Due, *, crowd: int = 0) -> None:
    """Make a lane due by then at the latest. Call it in the transaction that adds the work, and first."""
    _execute(
        "INSERT INTO bots_lane (key, queue, due_at, lease, crowd) VALUES (%s, %s, %s, '', %s)"
        " ON CONFLICT (key) DO UPDATE SET due_at = excluded.due_at WHERE excluded.due_at < bots_lane.due_at",
        key,
        due.queue,
        due.at,
        crowd,
    )
    wake_on_commit(*due)


def lock(key: str) -> None:
    """Before changing a lane's items without adding work. `schedule` takes the same lock."""
    _execute("UPDATE bots_lane SET queue = queue WHERE key = %s", key)


def has_work(key: str) -> bool:
    return first_value("SELECT key FROM bots_lane WHERE key = %s", key) is not None


def postpone(key: str, *, until: datetime) -> None:
    _execute("UPDATE bots_lane SET due_at = %s WHERE key = %s AND lease = ''", until, key)


def any_due(queue: str) -> bool:
    """A look that takes no lock, since most drains end in finding nothing."""
    if first_value(f"{_DUE} LIMIT 1", queue, timezone.now()) is None:
        _served[queue].clear()
        return False
    return True


def claim(queue: str) -> "Lease | None":
    """Lease the free lane that has been due the longest, of a crowd that has had no turn in this round."""
    served = _served[queue]
    if (besides := tuple({*served} - {0})) and (lease := _claim(queue, besides)):
        return lease
    served.clear()
    return _claim(queue, ())


def _claim(queue: str, besides: tuple[int, ...]) -> "Lease | None":
    token = secrets.token_hex(16)
    others = f"AND crowd NOT IN ({', '.join(['%s'] * len(besides))})" if besides else ""
    skip_locked = "FOR UPDATE SKIP LOCKED" if connection.features.has_select_for_update_skip_locked else ""
    statement = (
        "UPDATE bots_lane SET lease = %s, leased_until = %s"
        f" WHERE key = ({_DUE} {others} ORDER BY due_at LIMIT 1 {skip_locked}) RETURNING key, crowd"
    )
    with _run(statement, (token, lease_end(), queue, timezone.now(), *besides)) as cursor:
        for key, crowd in cursor.fetchall():
            _served[queue].append(crowd)
            return Lease(key=key, queue=queue, token=token)
    return None


@dataclass(frozen=True)
class Lease:
    key: str
    queue: str
    token: str

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    @property
    def number(self) -> int:
        return int(self.key.partition(":")[2])

    def confirm(self) -> None:
        """Check that the lane is still ours, and keep it so until the transaction ends."""
        self._on_own_row("UPDATE bots_lane SET leased_until = %s", lease_end())

    def release(self, next_work: Due | None) -> None:
        """Let go. Look for the next work after `confirm`: from then on nobody can add any unseen."""
        if next_work is None:
            self._on_own_row("DELETE FROM bots_lane")
        else:
            self._on_own_row(
                "UPDATE bots_lane SET lease = '', leased_until = NULL, queue = %s, due_at = %s", *next_work
            )
            wake_on_commit(*next_work)

    def _on_own_row(self, statement: str, *values: Value) -> None:
        if not _execute(f"{statement} WHERE key = %s AND lease = %s", *values, self.key, self.token):
            raise LeaseLost(self.key)


def first_value(statement: str, *values: Value) -> str | None:
    with _run(statement, values) as cursor:
        return next((str(row[0]) for row in cursor.fetchall()), None)


def _execute(statement: str, *values: Value) -> int:
    with _run(statement, values) as cursor:
        return int(cursor.rowcount)


def _run(statement: str, values: Sequence[Value]) -> CursorWrapper:
    database = connections[DEFAULT_DB_ALIAS]
    adapt, cursor = database.ops.adapt_datetimefield_value, database.cursor()
    cursor.execute(statement, [adapt(each) if isinstance(each, datetime) else str(each) for each in values])
    return cursor
