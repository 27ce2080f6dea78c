"""Orders and alerts go out by the one delivery mechanism."""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bots import alerts
from bots.lanes.leases import Due, schedule
from bots.lanes.outages import outlasts_the_database
from bots.models import Bot, Queue
from bots.models.deliveries import GIVEN_UP
from bots.outbox import delivery
from bots.outbox.errors import PermanentError
from common.text import storable
from tickets.actions.edits import set_reference
from tickets.actions.history import lock
from tickets.actions.transitions import mark_dispatched
from tickets.models import Alert, Order, Ticket
from tickets.orders.base import plug_in

State = Order.State
P = TypeVar("P", Order, Alert)

LOOK_AGAIN = timedelta(hours=1)
LONGEST_REFERENCE = 100


class ParcelOutbox(delivery.Outbox[P]):
    def queue(self, row: P) -> str:
        return Queue.NETWORK

    def deduplicates(self, row: P) -> bool:
        try:
            return plug_in(row.target).deduplicates(row)
        except PermanentError:
            return False

    def deliver(self, row: P, bot: Bot) -> str | None:
        with translation.override(bot.language):
            return plug_in(row.target).send(row)


class OrderOutbox(ParcelOutbox[Order]):
    @staticmethod
    def rows() -> QuerySet[Order]:
        return Order.objects.select_related("ticket__conversation__bot", "target__conversation__bot")

    def queue(self, row: Order) -> str:
        return Queue.ORDERS

    def hold(self, row: Order) -> datetime | None:
        """An update means nothing to a target that never got the order. Both wait for staff."""
        stranded = Order.objects.given_up().filter(lane=row.lane, pk__lt=row.pk, type=Order.Type.CREATED)
        return timezone.now() + LOOK_AGAIN if stranded.exists() else None

    def send(self, row: Order) -> None:
        self._note_arrival(row, reference=self.deliver(row, row.ticket.conversation.bot))

    @outlasts_the_database
    def _note_arrival(self, row: Order, *, reference: str | None) -> None:
        # Not in `finished`, which holds the lane and so may not wait for the conversation's lock.
        if row.type == Order.Type.CREATED and reference and len(reference) <= LONGEST_REFERENCE:
            set_reference(ticket=row.ticket, reference=storable(reference))
        if row.type != Order.Type.CANCELLED:
            mark_dispatched(ticket=row.ticket)

    def finished(self, row: Order) -> None:
        if row.state == State.SENT:
            # Sent again now, an older one would undo this.
            Order.objects.given_up().filter(lane=row.lane, pk__lt=row.pk).update(state=State.REPLACED)
            return
        text = _("The order for #{number} needs a look. {target}: {error}")
        alerts.raise_alert(
            bot=row.ticket.conversation.bot,
            key=f"order:{row.ticket_id}:{row.target_id}",
            text=format_lazy(text, number=row.ticket_id, target=row.target.name, error=row.error),
        )


class AlertOutbox(ParcelOutbox[Alert]):
    @staticmethod
    def rows() -> QuerySet[Alert]:
        return Alert.objects.select_related("bot", "target__conversation__bot")

    def send(self, row: Alert) -> None:
        self.deliver(row, row.bot)

    def finished(self, row: Alert) -> None:
        """One that failed raises no other: it would go the same way. The admin shows it."""


@transaction.atomic
def send_again(*, parcel: Order | Alert) -> bool:
    """Under the same key. False unless it was given up."""
    if not delivery.send_again(row=parcel, queue=Queue.NETWORK):
        return False
    _release_those_behind(parcel)
    return True


@transaction.atomic
def mark_arrived(*, parcel: Order | Alert) -> bool:
    """Staff have asked, or passed it on by hand. False unless it was given up."""
    ticket: Ticket | None = parcel.ticket if isinstance(parcel, Order) else None
    if ticket:
        lock(ticket)
    schedule(parcel.lane, Due(Queue.NETWORK, timezone.now()))
    given_up = type(parcel).objects.filter(pk=parcel.pk, state__in=GIVEN_UP)
    if not given_up.update(state=State.SENT, sent_at=timezone.now()):
        return False
    _release_those_behind(parcel)
    if ticket and parcel.type != Order.Type.CANCELLED:
        mark_dispatched(ticket=ticket)
    return True


def _release_those_behind(parcel: Order | Alert) -> None:
    type(parcel).objects.filter(state=State.PENDING, lane=parcel.lane).update(held_until=timezone.now())
