from django.utils.translation import gettext_lazy as _

from bots.models import Member
from tickets.chat import own_tickets
from topics.base import Answer, App, Request

TICKETS_SHOWN = 10


def latest_tickets(member: Member) -> str:
    return own_tickets.describe(
        member=member, tickets=list(own_tickets.tickets_of(member=member)[:TICKETS_SHOWN])
    )


class Tickets(App):
    id = "tickets"
    command = "/tickets"
    description = _("your tickets and how they stand")

    def handle(self, request: Request) -> Answer:
        return latest_tickets(request.sender)
