"""What the person who has a job hears of it in chat. The caller holds the conversation's lock."""

from django.utils import translation
from django.utils.translation import gettext as _

from bots.models import Conversation
from bots.outbox.replies import say
from tickets.models import DispatchSettings, ReplyLink, Ticket, TicketEvent
from tickets.models.replies import link_reply
from tickets.orders import wording
from tickets.orders.parcels import is_called_off, is_heard_in, is_news_to_the_crew, why_cancelled
from tickets.orders.routing import target_for
from tickets.site.people import chat_with, is_confidential

Kind = TicketEvent.Kind


def keep_assignee_informed(*, ticket: Ticket, event: TicketEvent) -> None:
    if earlier := event.details.get("taken_from"):
        chat = chat_with(ticket.conversation.bot, earlier)
        if chat and chat.is_direct:
            with translation.override(chat.reply_language):
                _say(chat, ticket, [_("#%(number)s is no longer yours.") % {"number": ticket.pk}], "taken")
    if not ticket.assignee or (ticket.assignee_user_id and event.kind != Kind.ASSIGNED):
        return
    is_news = ticket.is_pending and (event.kind == Kind.REOPENED or is_news_to_the_crew(event))
    if not (is_news or is_called_off(ticket, event)) or not (chat := where_told(ticket)):
        return
    target = target_for(ticket) if ticket.approved_at or event.details.get("order_follows") else None
    if not (is_heard_in(chat, event) or (target and target.conversation == chat)):
        with translation.override(chat.reply_language):
            _say(chat, ticket, _lines(Ticket.objects.in_full().get(pk=ticket.pk), event, chat), event.pk)


def where_told(ticket: Ticket) -> Conversation | None:
    """The chat in which its assignee is told. A colleague also sees it at the top of the admin."""
    bot = ticket.conversation.bot
    own = None if ticket.assignee_user_id else chat_with(bot, ticket.assignee)
    target = target_for(ticket) if ticket.is_ordered and not ticket.assignee_user_id else None
    return own or (target and target.conversation) or DispatchSettings.of(bot.pk).staff_group


def _lines(ticket: Ticket, event: TicketEvent, chat: Conversation) -> list[str]:
    if not ticket.is_pending:
        return [wording.title(_("Cancellation"), ticket), why_cancelled(ticket)]
    if event.kind == Kind.ASSIGNED:
        lines = [wording.title(_("For %(name)s") % {"name": ticket.assignee_name}, ticket)]
    else:
        lines = [wording.title(_("Update"), ticket), wording.changed(event)]
    lines += wording.facts(ticket, confidential=is_confidential(chat))
    if ticket.assignee_user_id:
        return [*lines, wording.link(ticket)]
    lines += wording.for_the_crew(ticket) if is_confidential(chat) else []
    return [*lines, wording.hint(ticket.pk, "take", "hold", "done")]


def _say(chat: Conversation, ticket: Ticket, lines: list[str], about: object) -> None:
    text = "\n".join(lines)
    reply = say(conversation=chat, text=text, subject=f"job:{ticket.pk}:{about}", confidential=True)
    link_reply(reply, ticket.pk, ReplyLink.Kind.INTERNAL)
