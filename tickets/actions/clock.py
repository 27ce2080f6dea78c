"""After the clock is set back, what the desk had planned would wait for as long as the step."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from tickets.actions.deliveries import try_now
from tickets.models import Alert, DispatchSettings, Flag, Order, Ticket
from tickets.models.flags import PRESSING

SLACK = timedelta(seconds=5)  # between the clocks of several machines


def follow_the_clock() -> None:
    """A time that lies further ahead than the desk ever plans was set before the step."""
    now = timezone.now()
    for options in DispatchSettings.objects.select_related("bot"):
        tickets = Ticket.objects.pending().filter(conversation__bot=options.bot_id)
        _bring_forward(tickets, "approve_at", latest=now + timedelta(seconds=options.hold_seconds))
        _bring_forward(tickets, "announce_at", latest=now + timedelta(seconds=options.bot.settle_seconds))
        unattended = tickets.taken(False).filter(emergency=True)
        _bring_forward(unattended, "alert_at", latest=now + timedelta(minutes=options.repeat_minutes))
    for flag in Flag.objects.waiting().filter(reason__in=PRESSING, raised_at__gt=now + SLACK):
        due_at = flag.due_at and flag.due_at - (flag.raised_at - now)
        Flag.objects.waiting().filter(pk=flag.pk).update(raised_at=now, due_at=due_at)
    for model in (Order, Alert):
        for parcel in model.objects.filter(state=model.State.PENDING, created_at__gt=now + SLACK):
            model.objects.filter(pk=parcel.pk).update(created_at=now, held_until=now)
            try_now(parcel=parcel)


def _bring_forward(rows: QuerySet[Any], column: str, *, latest: datetime) -> None:
    if (ahead := rows.filter(**{f"{column}__gt": latest + SLACK})).exists():
        ahead.update(**{column: latest})
