import sys
from typing import Any

from celery import shared_task, signals
from django.core.management import CommandError

from config import retention
from config.backup.versions import check_database


@shared_task
def apply_retention() -> None:
    retention.apply_retention()


@signals.celeryd_after_setup.connect
def refuse_to_work_on_newer_data(**_: Any) -> None:
    """Here, so that it holds for a plain `celery` too, which would only log an exception."""
    try:
        check_database()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")
