"""Deletes what has had its time, in batches so short that no message waits for one."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from agents.models import Run, Summary
from bots.models import EnergyChange
from bots.platforms.web.posters import unused_rooms
from bots.privacy import expiry
from bots.privacy.database_file import finish_rewriting
from bots.privacy.marks import erase_log_entries
from common.deadlines import Deadline
from config.models import Retention
from tickets.erasure.contacts import discard_contacts
from tickets.models import (
    Alert,
    Announcement,
    ContactDetail,
    ContextItem,
    Flag,
    Reporter,
    Ticket,
    TicketEvent,
)
from tickets.models.tickets import PENDING

BATCH = 200
SECONDS_EACH = 30  # for one kind of row; what is left waits for the next time
UNFINISHED = (Alert.State.PENDING, Alert.State.SENDING)
FINISHED = [status for status in Ticket.Status if status not in PENDING]


class Expired(NamedTuple):
    rows: QuerySet[Any]
    order: str  # oldest first, by an index, so that what is still kept is never read
    discard: Callable[[QuerySet[Any]], Any] = QuerySet.delete


def apply_retention() -> None:
    for rows, order, discard in _expired(Retention.current(), timezone.now()):
        deadline, rest = Deadline(SECONDS_EACH), rows
        while not deadline.passed and (batch := list(rest.order_by(order).values_list("pk", order)[:BATCH])):
            with transaction.atomic():
                discard(rows.filter(pk__in=[pk for pk, _ in batch]))
            rest = rows.filter(**{f"{order}__gte": batch[-1][1]})
    finish_rewriting()


def _expired(kept: Retention, now: datetime) -> Iterator[Expired]:
    if kept.message_days:
        before = now - timedelta(days=kept.message_days)
        messages = expiry.handled_messages(before=before).filter(_is_settled("pk"))
        yield Expired(messages, "received_at", _delete_with_its_name)
        yield Expired(expiry.finished_replies(before=before), "created_at", _delete_with_its_name)
        yield Expired(Announcement.objects.filter(sent_at__lt=before), "sent_at", _delete_with_its_name)
        quoting = Alert.objects.filter(
            type__in=(Alert.Type.DANGER, Alert.Type.WAITING), created_at__lt=before
        )
        yield Expired(quoting.exclude(state__in=UNFINISHED), "created_at", _delete_with_its_name)
        contacts = ContactDetail.objects.filter(added_at__lt=before).exclude(ticket__status__in=PENDING)
        yield Expired(contacts, "added_at", discard_contacts)
        yield Expired(EnergyChange.objects.filter(at__lt=before), "at")
    if kept.photo_days:
        files = expiry.stored_files(before=now - timedelta(days=kept.photo_days))
        yield Expired(files.filter(_is_settled("message")), "message_id", expiry.discard_files)
    if days := min(filter(None, [kept.trace_days, kept.message_days]), default=None):
        yield Expired(Run.objects.filter(started_at__lt=now - timedelta(days=days)), "started_at")
        yield Expired(Summary.objects.filter(updated_at__lt=now - timedelta(days=days)), "id")
    yield Expired(unused_rooms(before=now - timedelta(days=1)), "id")
    yield Expired(Session.objects.filter(expire_date__lt=now), "expire_date")


def _is_settled(message: str) -> Q:
    """It is not part of a report that is still being collected or worked on, and needs no look."""
    collected = ContextItem.objects.filter(message=OuterRef(message))
    flagged = Flag.objects.filter(message=OuterRef(message), handled_at=None)
    on_tickets = (
        Reporter.objects.filter(messages=OuterRef(message)),
        Ticket.remarks.through.objects.filter(message=OuterRef(message)),
        Ticket.uploads.through.objects.filter(attachment__message=OuterRef(message)),
        TicketEvent.objects.filter(message=OuterRef(message)),
    )
    # Asked as "not finished", or SQLite starts from the pending tickets and reads them all for each message.
    worked_on = (each.exclude(ticket__status__in=FINISHED) for each in on_tickets)
    return Q(*(~Exists(each) for each in (collected, flagged, *worked_on)))


def _delete_with_its_name(rows: QuerySet[Any]) -> None:
    erase_log_entries(rows)
    rows.delete()
