"""More emergencies than one place can really have. Every ticket is kept, and the rest is left to staff."""

from datetime import timedelta

from django.conf import settings

from tickets.models import Ticket
from tickets.models.tickets import TicketQuerySet

WINDOW = timedelta(minutes=10)


def emergencies_beside(ticket: Ticket) -> TicketQuerySet:
    """Those of its group. Anybody can open a new direct chat, so a bot's direct chats count as one."""
    conversation, emergencies = ticket.conversation, Ticket.objects.filter(emergency=True)
    if conversation.is_direct:
        return emergencies.filter(conversation__bot=conversation.bot_id, conversation__is_direct=True)
    return emergencies.filter(conversation=conversation)


def is_in_a_flood(ticket: Ticket) -> bool:
    if not ticket.emergency:
        return False
    before = emergencies_beside(ticket).filter(
        pk__lt=ticket.pk, opened_at__range=(ticket.opened_at - WINDOW, ticket.opened_at + WINDOW)
    )
    return bool(before[: settings.EMERGENCY_RATE].count() == settings.EMERGENCY_RATE)
