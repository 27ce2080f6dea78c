"""Sends orders and alerts through the same outbox as replies, and watches for those that fail."""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bots import alerts, live
from bots.lanes import leases
from bots.lanes.leases import Due, schedule
from bots.lanes.outages import outlasts_the_database
from bots.models import Bot, Queue, Reply
from bots.models.deliveries import GIVEN_UP
from bots.outbox import delivery
from bots.outbox.errors import DeliveryError, PermanentError, UnknownOutcome
from common.text import storable
from tickets.actions.edits import set_reference
from tickets.actions.history import lock
from tickets.actions.transitions import mark_dispatched
from tickets.models import Alert, Order, Ticket
from tickets.models.orders import UNDER_WAY
from tickets.models.tickets import tickets_group
from tickets.orders.base import plug_in
from tickets.orders.parcels import withdraw_orders

State = Order.State
P = TypeVar("P", bound=Order | Alert)

LOOK_AGAIN = timedelta(hours=1)
LONGEST_REFERENCE = 100
MOST_A_TICK = 50
STALLED_AFTER = timedelta(minutes=1)


class ParcelOutbox(delivery.Outbox[P]):
    set_by_send = ("may_have_arrived", "reached")

    def queue(self, row: P) -> str:
        return Queue.NETWORK

    def deduplicates(self, row: P) -> bool:
        try:
            return plug_in(row.target).deduplicates(row)
        except PermanentError:
            return False

    def record(self, row: P, failure: DeliveryError | None) -> None:
        row.may_have_arrived |= failure is None or isinstance(failure, UnknownOutcome) or bool(row.reached)
        super().record(row, failure)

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

    def record(self, row: Order, failure: DeliveryError | None) -> None:
        super().record(row, failure)
        if failure and not Ticket.objects.pending().filter(pk=row.ticket_id).exists():  # closed meanwhile
            withdraw_orders(ticket=row.ticket)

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
        else:
            _alert_of(row)


class AlertOutbox(ParcelOutbox[Alert]):
    @staticmethod
    def rows() -> QuerySet[Alert]:
        return Alert.objects.select_related("bot", "target__conversation__bot")

    def send(self, row: Alert) -> None:
        self.deliver(row, row.bot)

    def finished(self, row: Alert) -> None:
        """One that failed raises no other: it would go the same way. The admin shows it."""


def _alert_of(order: Order) -> None:
    text = _("The order for #{number} needs a look. {target}: {error}")
    alerts.raise_alert(
        bot=order.ticket.conversation.bot,
        key=f"order:{order.ticket_id}:{order.target_id}",
        text=format_lazy(text, number=order.ticket_id, target=order.target.name, error=order.error),
    )


def watch_parcels() -> None:
    """Staff hear of a target that keeps failing: after a minute or, for an emergency, at once."""
    # An order to a chat group waits for its reply to go out, which is no failure.
    is_urgent = Q(ticket__emergency=True) & (Q(reply=None) | Q(reply__error__gt=""))
    is_due = Q(created_at__lte=timezone.now() - STALLED_AFTER) | is_urgent
    for model in (Order, Alert):
        failing = model.objects.filter(is_due, state__in=UNDER_WAY, stalled=False).exclude(error="")
        for parcel in failing.prefetch_related("ticket__conversation__bot", "target")[:MOST_A_TICK]:
            _note_stalled(parcel)
        # Not by its state, whose index holds every order. One that staff marked as arrived keeps its error.
        failed = Reply.objects.filter(state=State.FAILED)
        lost = model.objects.filter(reply__in=failed, sent_at__isnull=False, error="")
        for parcel in lost.annotate(why=F("reply__error"))[:MOST_A_TICK]:
            _note_lost(parcel, error=parcel.why)


@transaction.atomic
def _note_lost(parcel: Order | Alert, *, error: str) -> None:
    """A chat platform took its message, and said later that it did not arrive."""
    leases.lock(parcel.lane)
    parcel.state, parcel.sent_at, parcel.error = State.FAILED, None, error
    sent = type(parcel).objects.filter(pk=parcel.pk, state=State.SENT)
    if not sent.update(state=State.FAILED, sent_at=None, error=error) or isinstance(parcel, Alert):
        return
    if parcel.type == Order.Type.CANCELLED or parcel.ticket.is_pending:
        _alert_of(parcel)
    else:
        withdraw_orders(ticket=parcel.ticket)


@transaction.atomic
def _note_stalled(parcel: Order | Alert) -> None:
    if not type(parcel).objects.filter(pk=parcel.pk, stalled=False).update(stalled=True):
        return
    if isinstance(parcel, Alert):  # which raises no other: it would go the same way
        live.publish(tickets_group(parcel.bot_id), {"type": "ticket.changed"})
        return
    ticket = parcel.ticket
    live.publish(tickets_group(ticket.conversation.bot_id), {"type": "ticket.changed"})
    text = _("The order for #{number} has not arrived, and is still being tried. {target}: {error}")
    alerts.raise_alert(
        bot=ticket.conversation.bot,
        key=f"stalled:{parcel.target_id}:{ticket.pk if ticket.emergency else 0}",
        text=format_lazy(text, number=ticket.pk, target=parcel.target.name, error=parcel.error),
    )


def try_now(*, parcel: Order | Alert) -> bool:
    return delivery.try_now(row=parcel, queue=Queue.NETWORK)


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
