"""Celery's worker and beat, inside the web process."""

import threading
from datetime import timedelta

from celery.app.trace import setup_worker_optimizations
from celery.beat import Service
from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from bots.lanes.sweep import recover_leases, sweep
from config.celery import Scheduler, app


def start_tasks() -> None:
    # No other process takes leases here, so those that are left belong to one that has died.
    recover_leases(ended_before=timezone.now() + timedelta(seconds=settings.LANE_LEASE_SECONDS))

    # Without these two, a worker outside Celery's own command runs no task.
    app.finalize()
    setup_worker_optimizations(app)
    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    beat = Service(app, scheduler_cls=Scheduler)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    sweep()
    close_old_connections()
