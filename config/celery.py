from typing import Any

from celery import Celery, signals

app = Celery("groupdesk")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery sets up none of its own when this signal has a receiver."""


@signals.worker_shutting_down.connect
def take_no_more_turns(**_: Any) -> None:
    from bots.lanes.draining import stopping

    stopping.set()
