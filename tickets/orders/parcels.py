"""Which orders a change of a ticket calls for. The caller holds the conversation's lock."""

from typing import Any

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bots import message_log
from bots.lanes import leases
from bots.lanes.leases import Due, schedule
from bots.models import Queue
from bots.models.deliveries import GIVEN_UP
from bots.outbox.replies import withdraw
from tickets.models import Alert, Order, OrderTarget, Ticket, TicketEvent
from tickets.orders import wording
from tickets.orders.routing import target_for
from tickets.orders.serializers import TicketSerializer

Kind, State, Status, Type = TicketEvent.Kind, Order.State, Ticket.Status, Order.Type

CALLED_OFF = (Status.REJECTED, Status.CANCELLED, Status.MERGED)


def keep_crew_informed(*, ticket: Ticket, event: TicketEvent) -> None:
    if not (ticket.approved_at or ticket.reopened_at):
        return
    is_amended = bool(event.changes.keys() - {"status"} or event.details.get("photos"))
    if "status" in event.changes and ticket.status in CALLED_OFF:
        _call_off(ticket, event, _holder(ticket))
    elif event.kind == Kind.RESOLVED:
        withdraw_orders(ticket=ticket)
    elif event.kind == Kind.APPROVED or (
        is_amended and ticket.status in (Status.APPROVED, Status.DISPATCHED)
    ):
        _order(ticket, event)


def ticket_data(ticket: Ticket) -> dict[str, Any]:
    """Give it a ticket from `in_full()`."""
    context = {"link_seconds": settings.ORDER_PHOTO_DAYS * 24 * 3600}
    return dict(TicketSerializer(ticket, context=context).data)


def post(parcel: Order | Alert) -> None:
    """Orders keep their order by ticket and target. No alert waits for another."""
    if isinstance(parcel, Order):
        parcel.lane = f"orders:{parcel.ticket_id}:{parcel.target_id}"
    else:
        parcel.lane = f"alerts:{parcel.key.hex}"
    if parcel.target_id:
        queue = Queue.ORDERS if isinstance(parcel, Order) else Queue.NETWORK
        schedule(parcel.lane, Due(queue, timezone.now()))
    else:
        parcel.state = State.WITHHELD
    parcel.save()
    message_log.note_delivery(parcel)


def _holder(ticket: Ticket) -> OrderTarget | None:
    """The target that has, or is about to get, this ticket's order."""
    last = ticket.orders.exclude(state=State.WITHHELD).select_related("target").order_by("id").last()
    return last.target if last and last.type != Type.CANCELLED else None


def _order(ticket: Ticket, event: TicketEvent) -> None:
    """A correction that changes the route takes the order from one target to the other."""
    holder = _holder(ticket)
    may_move = event.kind == Kind.APPROVED or event.changes.keys() & {"category", "location"}
    target = target_for(ticket) if may_move else holder
    if holder != target:
        _call_off(ticket, event, holder)
    if target:
        _place(ticket, event, target, Type.UPDATED if holder == target else Type.CREATED)


def _call_off(ticket: Ticket, event: TicketEvent, holder: OrderTarget | None) -> None:
    withdraw_orders(ticket=ticket)
    if holder and holder == _holder(ticket):
        _place(ticket, event, holder, Type.CANCELLED)


def withdraw_orders(*, ticket: Ticket) -> None:
    """Those that still wait or were given up. One that may have arrived leaves its target the holder."""
    unsent = ticket.orders.filter(state__in=[State.PENDING, *GIVEN_UP]).exclude(type=Type.CANCELLED)
    for lane in sorted(set(ticket.orders.exclude(state=State.SENT).values_list("lane", flat=True))):
        leases.lock(lane)
    for order in unsent.select_related("reply__conversation").order_by("id"):
        if order.reply and not withdraw(conversation=order.reply.conversation, subject=order.reply.subject):
            order.may_have_arrived |= order.reply.state != State.FAILED
        unsent.filter(pk=order.pk).update(state=State.REPLACED if order.may_have_arrived else State.WITHHELD)
        schedule(order.lane, Due(Queue.ORDERS, timezone.now()))  # for a cancellation behind it


def _place(ticket: Ticket, event: TicketEvent, target: OrderTarget, kind: Order.Type) -> None:
    ticket = Ticket.objects.in_full().get(pk=ticket.pk)
    data = ticket_data(ticket)
    if places := wording.other_places(ticket):
        data["also_at"] = places
    with translation.override(ticket.conversation.bot.language):
        is_again = event.kind == Kind.APPROVED and kind == Type.UPDATED
        title = wording.title(_("Reopened") if is_again else str(kind.label), ticket)
        if kind == Type.CANCELLED:
            lines = [wording.facts(ticket)[0], _why_cancelled(ticket)]
        else:
            lines = [*wording.facts(ticket), *wording.photos(photo["url"] for photo in data["photos"])]
        if kind == Type.UPDATED and not is_again:
            changed = [each.label for each in event.differences] + [_("photos")] * bool(
                event.details.get("photos")
            )
            lines.insert(0, wording.line(_("Changed"), ", ".join(changed)))
    post(
        Order(
            ticket=ticket, target=target, type=kind, data=data, title=title, text="\n".join([title, *lines])
        )
    )


def _why_cancelled(ticket: Ticket) -> str:
    if ticket.merged_into_id:
        return _("It is now part of #%(number)s.") % {"number": ticket.merged_into_id}
    return _("It has gone to another crew.") if ticket.is_pending else _("Nobody needs to go.")
