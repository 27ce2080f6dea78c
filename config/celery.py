import os
import threading
from typing import Any

from celery import Celery, beat, signals

app = Celery("groupdesk")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


class Scheduler(beat.Scheduler):
    """It keeps nothing on disk, since every periodic task is safe to miss or repeat."""

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms before each task, and spins until then."""
        return n

    def tick(self, *arguments: Any, **options: Any) -> float:
        """Celery's own would wait for a clock that was set back to catch up."""
        now = self.app.now()
        if ahead := [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return float(super().tick(*arguments, **options))


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery sets up none of its own when this signal has a receiver."""


@signals.worker_shutting_down.connect
def stop_without_waiting_for_models(**_: Any) -> None:
    """Celery would wait for every thread. This is a signal handler, so the waiting is done beside it."""
    from bots.lanes.shutdown import stop_turns

    def stop() -> None:
        stop_turns()
        os._exit(0)

    threading.Thread(target=stop).start()
