"""Which orders a change of a ticket calls for. The caller holds the conversation's lock."""

from typing import Any

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bots import message_log
from bots.lanes import leases
from bots.lanes.leases import Due, schedule
from bots.models import Conversation, Queue
from bots.models.deliveries import GIVEN_UP
from bots.outbox.replies import withdraw
from tickets.models import Alert, Order, OrderTarget, Ticket, TicketEvent
from tickets.orders import wording
from tickets.orders.routing import target_for
from tickets.orders.serializers import TicketSerializer
from tickets.site.people import is_confidential

Kind, State, Status, Type = TicketEvent.Kind, Order.State, Ticket.Status, Order.Type

CALLED_OFF = (Status.REJECTED, Status.CANCELLED, Status.MERGED)
PROGRESS = (Kind.HELD, Kind.RESUMED, Kind.CREW_NOTE)


def keep_crew_informed(*, ticket: Ticket, event: TicketEvent) -> None:
    if not (ticket.approved_at or ticket.reopened_at):
        return
    if is_called_off(ticket, event):
        _call_off(ticket, event, _holder(ticket))
    elif event.kind == Kind.RESOLVED:
        withdraw_orders(ticket=ticket)
    elif event.kind == Kind.APPROVED or (ticket.is_ordered and is_news_to_the_crew(event)):
        _order(ticket, event)


def is_called_off(ticket: Ticket, event: TicketEvent) -> bool:
    return "status" in event.changes and ticket.status in CALLED_OFF


def is_news_to_the_crew(event: TicketEvent) -> bool:
    is_amended = event.changes.keys() - {"status"} or any(map(event.details.get, ("photos", "contacts")))
    return event.kind in (Kind.ASSIGNED, *PROGRESS) or (bool(is_amended) and event.kind != Kind.TAKEN)


def is_heard_in(group: Conversation | None, event: TicketEvent) -> bool:
    """What was typed in the crew's own group needs no update there."""
    return bool(group and event.kind in PROGRESS and event.message and event.message.conversation == group)


def confides_in(target: OrderTarget | None) -> bool:
    return target is None or target.conversation is None or is_confidential(target.conversation)


def ticket_data(ticket: Ticket) -> dict[str, Any]:
    """Give it a ticket from `in_full()`."""
    context = {"link_seconds": settings.ORDER_PHOTO_DAYS * 24 * 3600}
    return dict(TicketSerializer(ticket, context=context).data)


def post(parcel: Order | Alert) -> None:
    """A ticket's orders to one target go out in sequence. No alert waits for another."""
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
        if holder:
            end_job_links(ticket)
        _call_off(ticket, event, holder)
    if target and not is_heard_in(target.conversation, event):
        _place(ticket, event, target, Type.UPDATED if holder == target else Type.CREATED)


def end_job_links(ticket: Ticket) -> None:
    """Those who have been given the fitter's page can open it no more."""
    ticket.job_links_ended += 1
    ticket.save(update_fields=["job_links_ended"])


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
    with translation.override(ticket.conversation.bot.language):
        is_again = event.kind == Kind.APPROVED and kind == Type.UPDATED
        title = wording.title(_("Reopened") if is_again else str(kind.label), ticket)
        data, lines = order_contents(ticket, target, kind)
        if kind == Type.UPDATED and not is_again:
            lines.insert(0, wording.changed(event))
    text = "\n".join([title, *lines])
    post(Order(ticket=ticket, target=target, type=kind, data=data, title=title, text=text))


def order_contents(ticket: Ticket, target: OrderTarget, kind: Order.Type) -> tuple[dict[str, Any], list[str]]:
    """For programs, and for people in the active language. Give it a ticket from `in_full()`."""
    data = ticket_data(ticket)
    if places := wording.other_places(ticket):
        data["also_at"] = places
    confidential = confides_in(target)
    facts = wording.facts(ticket, confidential=confidential)
    if kind == Type.CANCELLED:
        return data, [facts[0], why_cancelled(ticket)]
    lines = [*facts, *wording.photos(photo["url"] for photo in data["photos"])]
    return data, lines + (wording.for_the_crew(ticket) if confidential else [])


def why_cancelled(ticket: Ticket) -> str:
    if ticket.merged_into_id:
        return _("It is now part of #%(number)s.") % {"number": ticket.merged_into_id}
    return _("It has gone to another crew.") if ticket.is_pending else _("Nobody needs to go.")
