import time
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from bots.lanes.drain import set_aside
from bots.lanes.leases import Due, Lease
from bots.lanes.outages import DATABASE_FAILURES
from bots.lanes.wakeups import wake
from bots.lanes.workers import worker_for
from bots.models import Lane

_patient_until = 0.0


def sweep() -> None:
    """Take lanes back from dead workers, and wake whatever is due. Only lanes with work have a row."""
    global _patient_until
    now = timezone.now()
    try:
        if time.monotonic() >= _patient_until:
            recover_leases(ended_before=now)
        _wake_what_is_due(now)
    except DATABASE_FAILURES:
        # Nobody could renew a lease meanwhile, so the living get a chance to before they are taken for dead.
        _patient_until = time.monotonic() + settings.LANE_LEASE_SECONDS / 2
        raise


def _wake_what_is_due(now: datetime) -> None:
    due = Lane.objects.filter(lease="", due_at__lte=now).values_list("queue").annotate(Count("key"))
    for queue, lanes in due:
        for _ in range(min(lanes, settings.LANE_THREADS.get(queue, 1))):
            wake(queue)


def recover_leases(*, ended_before: datetime) -> None:
    ended = Lane.objects.filter(leased_until__lt=ended_before)
    for key in ended.values_list("key", flat=True):
        with transaction.atomic():
            if lane := ended.filter(key=key).select_for_update(skip_locked=True).first():
                _recover(Lease(key=key, queue=lane.queue, token=lane.lease))


def _recover(lease: Lease) -> None:
    try:
        with transaction.atomic():
            worker_for(lease).recover()
    except DATABASE_FAILURES:
        raise
    except Exception as error:
        lease.release(Due(lease.queue, timezone.now()))
        set_aside(lease.key, error)
