"""Deleting what was made only to try the desk out."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import Run, Summary
from bots.conversations import locked_conversations
from bots.models import Bot, Conversation, Message
from common.errors import Refused
from tickets.models import OrderTarget, Ticket

MOST_TICKETS, MOST_MESSAGES = 50, 2000  # a few days in shadow mode; more is an office's record


def contents_of(bot: Bot) -> dict[str, int]:
    return {
        "conversations": bot.conversations.count(),
        "messages": Message.objects.filter(conversation__bot=bot).count(),
        "tickets": Ticket.objects.filter(conversation__bot=bot).count(),
    }


def reason_to_keep(bot: Bot) -> str:
    contents = contents_of(bot)
    if contents["tickets"] > MOST_TICKETS or contents["messages"] > MOST_MESSAGES:
        return _(
            "A bot with more than %(tickets)d tickets or %(messages)d messages is kept as a record. "
            "Switch it off on its page instead."
        ) % {"tickets": MOST_TICKETS, "messages": MOST_MESSAGES}
    if targets := OrderTarget.objects.filter(conversation__bot=bot).values_list("name", flat=True):
        text = _("These order targets post in its groups. Change or delete them first: %s")
        return text % ", ".join(targets)
    return ""


@transaction.atomic
def delete_trial_bot(*, bot: Bot) -> None:
    if reason := reason_to_keep(bot):
        raise Refused(reason)
    delete_with_tickets(bot.conversations.all())
    for model in (Run, Summary):
        model.objects.filter(scope=bot.slug).delete()
    bot.delete()


@transaction.atomic
def delete_with_tickets(conversations: QuerySet[Conversation]) -> None:
    locked = [each.pk for each in locked_conversations().filter(pk__in=conversations).order_by("pk")]
    Ticket.objects.filter(conversation__in=locked).delete()
    Conversation.objects.filter(pk__in=locked).delete()
