from django.db.models import Q, QuerySet
from django.http import HttpRequest

from bots.models import Bot
from bots.roles.limits import visible_to
from tickets.access import of_bots
from tickets.models import Ticket


class BotChoice:
    """What the dashboard and the report count: all of somebody's bots, or `only` the one in `?bot=SLUG`."""

    def __init__(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        self.bots = list(visible_to(request.user, bots.order_by("id")))
        self.only = only = next((bot for bot in self.bots if bot.slug == request.GET.get("bot")), None)
        self.tickets = visible_to(request.user, Ticket.objects.filter(of_bots([only.pk]) if only else Q()))
        self.query = {"bot": only.pk} if only else {}  # narrows the ticket list in the same way
        # By id, and only where several have to be told apart.
        self.names = {bot.pk: str(bot) for bot in self.bots} if len(self.bots) > 1 and not only else {}
