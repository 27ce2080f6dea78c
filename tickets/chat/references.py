"""Which ticket a member of staff means."""

import re
import unicodedata

from django.db.models import Q
from django.utils.translation import gettext as _

from bots.models import Message
from common.errors import Refused
from tickets.models import ReplyLink, Ticket
from tickets.models.replies import link_of
from tickets.models.tickets import TicketQuerySet

# "3-201" and "12.5" are no ticket's number.
NUMBER = (
    r"(?P<hash>(?:(?:job|ticket) ?)?[#＃]|job|ticket|工单|单号)?\s*(?P<number>\d{1,12})(?![\d]|[-.:/]\d)"
    r"(?:号?工?单|号(?![楼栋门院房梯电]))?(?:[\s,，:：]|[.—–-](?!\d))*"
)
_NUMBER_FIRST = re.compile(NUMBER, re.IGNORECASE)


def within_reach(message: Message) -> TicketQuerySet:
    """The bot's own tickets, and another bot's that are sent to this group."""
    here = message.conversation
    sent_here = ReplyLink.objects.filter(reply__conversation=here, kind=ReplyLink.Kind.INTERNAL)
    reach = (
        Q(conversation__bot=here.bot_id)
        | Q(conversation__bot__dispatch__staff_group=here)
        | Q(pk__in=sent_here.values("ticket"))
    )
    return Ticket.objects.filter(reach).select_related("conversation__bot")


def quoted_numbers(message: Message) -> list[int]:
    """The tickets behind what it quotes, or else behind the thread that it is written in."""
    reply = message.quoted_reply
    if link := link_of(reply):
        return [link.ticket_id]
    quoted = reply.message_id if reply else message.quoted_message_id
    if quoted:
        tickets = Ticket.objects.filter(reporters__messages=quoted)
    elif message.topic_id:
        tickets = Ticket.objects.filter(reporters__messages__topic=message.topic_id)
    else:
        return []
    found = list(tickets.exclude(status=Ticket.Status.MERGED).distinct().order_by("id"))
    pending = [each for each in found if each.is_pending]
    return [each.pk for each in pending or found]


def ticket_and_note(message: Message, text: str) -> tuple[Ticket, str]:
    """`text` begins with the number, unless the message quotes something."""
    named = _NUMBER_FIRST.match(text := text.strip())
    numbers = quoted_numbers(message)
    if named:
        number = int(unicodedata.normalize("NFKC", named["number"]))
        if numbers and number not in numbers and not named["hash"]:
            text = _("You quoted #%(quoted)s but wrote %(number)s. Put # before the one you mean.")
            raise Refused(text % {"quoted": numbers[0], "number": number})
        numbers, text = [number], text[named.end() :]
    if not numbers:
        raise Refused(_("Which ticket? Give its number, or quote the report."))
    if len(numbers) > 1:
        raise Refused(_("Which one? %(numbers)s") % {"numbers": ", ".join(f"#{each}" for each in numbers)})
    ticket = within_reach(message).filter(pk=numbers[0]).first()
    if ticket is None:
        raise Refused(_("There is no ticket #%(number)s.") % {"number": numbers[0]})
    if ticket.merged_into_id:
        text = _("#%(number)s is now part of #%(other)s.")
        raise Refused(text % {"number": ticket.pk, "other": ticket.merged_into_id})
    return ticket, text
