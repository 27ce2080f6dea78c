"""Log lines that follow a message by its id. They hold ids, states and class names, never anybody's words."""

import logging
from collections.abc import Iterable

from django.db import transaction

from agents.models import Run
from bots.models import Delivery

logger = logging.getLogger(__name__)


def note(message_ids: Iterable[int], event: str, **facts: object) -> None:
    """Written once the transaction has committed, so that the log tells only what happened."""
    if logger.isEnabledFor(logging.INFO):
        words = [f"message={each}" for each in message_ids]
        words += [event, *(f"{name}={value}" for name, value in facts.items() if value not in (None, ""))]
        transaction.on_commit(lambda: logger.info(" ".join(words)))


def note_run(message_ids: Iterable[int], run_id: int | None) -> None:
    if run_id and logger.isEnabledFor(logging.INFO):
        for run in Run.objects.filter(pk=run_id):
            note(message_ids, "model", run=run.pk, purpose=run.purpose, exit=run.exit, ms=run.duration_ms)


def note_delivery(row: Delivery, *, failure: Exception | None = None) -> None:
    if logger.isEnabledFor(logging.INFO):
        event, error = f"{row._meta.model_name}={row.pk}", failure and type(failure).__name__
        note(row.message_ids(), event, state=row.state, attempts=row.attempts, error=error)
