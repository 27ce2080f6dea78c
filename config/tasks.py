import sys
from typing import Any

from celery import shared_task, signals
from django.core.management import CommandError

from config import retention
from config.backup.versions import check_database
from config.secret_key import refuse_another_key


@shared_task
def apply_retention() -> None:
    retention.apply_retention()


@signals.celeryd_after_setup.connect
def refuse_newer_data_or_another_key(**_: Any) -> None:
    """Here, so that it holds for a plain `celery` too, which would only log an exception."""
    try:
        check_database()
        refuse_another_key()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")
