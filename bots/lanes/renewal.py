"""One thread a process renews the leases of the turns that are still running."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import close_old_connections, connections, transaction

from bots.lanes.leases import Lease, lease_end
from bots.models import Lane

logger = logging.getLogger(__name__)

_held: set[Lease] = set()
_lock = threading.Lock()
_thread: threading.Thread | None = None


@contextmanager
def renewed(lease: Lease) -> Iterator[None]:
    global _thread
    with _lock:
        _held.add(lease)
        if _thread is None or not _thread.is_alive():
            _thread = threading.Thread(target=_keep_renewing, name="leases", daemon=True)
            _thread.start()
    try:
        yield
    finally:
        with _lock:
            _held.discard(lease)


def held() -> set[Lease]:
    with _lock:
        return set(_held)


def renew_held() -> None:
    if tokens := [lease.token for lease in held()]:
        with transaction.atomic():
            # A locked lane is being committed, and waiting for it could deadlock.
            free = Lane.objects.filter(lease__in=tokens).select_for_update(skip_locked=True)
            Lane.objects.filter(key__in=list(free.values_list("key", flat=True))).update(
                leased_until=lease_end()
            )


def _keep_renewing() -> None:
    while True:
        time.sleep(settings.LANE_LEASE_SECONDS / 3)
        if not _held:
            continue
        try:
            renew_held()
            close_old_connections()
        except Exception:
            logger.exception("leases could not be renewed")
            connections.close_all()
