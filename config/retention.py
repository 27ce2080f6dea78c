"""Deletes what has had its time, in batches so short that no message waits for one."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.models import Run, Summary
from agents.waiting import Deadline
from bots.models import EnergyChange, Message
from bots.platforms.web.posters import unused_rooms
from bots.privacy import expiring
from bots.privacy.marks import erase_log_entries
from config.models import Retention
from tickets.models import Ticket

BATCH = 200
SECONDS_EACH = 30  # for one kind of row; what is left waits for the next time

Discard = Callable[[QuerySet[Any]], Any]


def apply_retention() -> None:
    for rows, discard in _expired(Retention.current(), timezone.now()):
        deadline, last = Deadline(SECONDS_EACH), None
        while deadline.remaining > 0:
            rest = rows if last is None else rows.filter(pk__gt=last)
            if not (keys := list(rest.order_by("pk").values_list("pk", flat=True)[:BATCH])):
                break
            with transaction.atomic():
                discard(rows.filter(pk__in=keys))
            last = keys[-1]


def _expired(kept: Retention, now: datetime) -> Iterator[tuple[QuerySet[Any], Discard]]:
    if kept.message_days:
        before = now - timedelta(days=kept.message_days)
        yield _settled_messages(before), _delete_with_its_name
        yield expiring.finished_replies(before=before), _delete_with_its_name
        yield EnergyChange.objects.filter(at__lt=before), QuerySet.delete
    if kept.photo_days:
        messages = _settled_messages(now - timedelta(days=kept.photo_days))
        yield expiring.stored_files(of=messages), expiring.discard_files
    if days := min(filter(None, [kept.trace_days, kept.message_days]), default=None):
        yield Run.objects.filter(started_at__lt=now - timedelta(days=days)), QuerySet.delete
        yield Summary.objects.filter(updated_at__lt=now - timedelta(days=days)), QuerySet.delete
    yield unused_rooms(before=now - timedelta(days=1)), QuerySet.delete
    yield Session.objects.filter(expire_date__lt=now), QuerySet.delete


def _settled_messages(before: datetime) -> QuerySet[Message]:
    """Not those of a report that is still being collected or worked on."""
    handled = expiring.handled_messages(before=before)
    return handled.filter(contexts=None).exclude(reports__ticket__in=Ticket.objects.pending())


def _delete_with_its_name(rows: QuerySet[Any]) -> None:
    erase_log_entries(rows)
    rows.delete()
