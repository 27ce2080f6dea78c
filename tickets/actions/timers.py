"""What the desk does by itself when a ticket's time has come."""

import logging
from collections.abc import Callable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bots.models import Message
from bots.outbox.replies import say
from tickets.actions import subjects
from tickets.actions.actors import SYSTEM
from tickets.actions.deadlines import approves_itself
from tickets.actions.history import lock
from tickets.actions.holds import resume
from tickets.actions.transitions import approve
from tickets.models import DispatchSettings, ReplyLink, Ticket
from tickets.models.replies import link_reply
from tickets.orders import wording
from tickets.orders.alerts import alert_of_ticket
from tickets.orders.floods import is_in_a_flood
from tickets.site.people import is_confidential

logger = logging.getLogger(__name__)

MOST_A_TICK = 200

Duty = Callable[[Ticket, DispatchSettings], None]


def watch() -> None:
    duties: dict[str, Duty] = {
        "held_until": _resume,
        "alert_at": _alert,
        "approve_at": _approve,
        "announce_at": _announce,
    }
    for column, duty in duties.items():
        due = _due(column).prefetch_related("conversation__bot").order_by(column)
        for ticket in due[:MOST_A_TICK]:
            try:
                _do(ticket, column, duty)
            except Exception:
                logger.exception("ticket %s: what was due by %s failed", ticket.pk, column)


def _due(column: str) -> QuerySet[Ticket]:
    due = Ticket.objects.filter(**{f"{column}__lte": timezone.now()})
    if column != "approve_at":
        return due
    # A reporter's unread message may be a correction.
    unread = Message.objects.filter(
        member__reports__ticket=OuterRef("pk"), state=Message.State.QUEUED, lane__startswith="sender:"
    )
    return due.filter(Q(emergency=True) | ~Exists(unread))


@transaction.atomic
def _do(ticket: Ticket, column: str, duty: Duty) -> None:
    lock(ticket)
    if _due(column).filter(pk=ticket.pk).update(**{column: None}):
        duty(ticket, DispatchSettings.of(ticket.conversation.bot_id))


def _alert(ticket: Ticket, options: DispatchSettings) -> None:
    if again_at := alert_of_ticket(ticket=ticket, options=options):
        Ticket.objects.filter(pk=ticket.pk).update(alert_at=again_at)


def _resume(ticket: Ticket, options: DispatchSettings) -> None:
    resume(ticket=ticket, actor=SYSTEM)


def _approve(ticket: Ticket, options: DispatchSettings) -> None:
    if approves_itself(ticket, options) and not ticket.is_planned:
        approve(ticket=ticket, actor=SYSTEM)


def _announce(ticket: Ticket, options: DispatchSettings) -> None:
    group = options.staff_group
    if group is None or not ticket.is_pending or ticket.is_planned or is_in_a_flood(ticket):
        return
    with translation.override(group.bot.language):
        heading = _("Reopened") if ticket.reopened_at else _("New ticket")
        commands = ["approve", "take"] if ticket.status == Ticket.Status.DRAFT else ["take"]
        facts = wording.facts(ticket, confidential=is_confidential(group))
        lines = [wording.title(heading, ticket), *facts, wording.link(ticket)]
        text = "\n".join([*lines, wording.hint(ticket.pk, *commands, "done")])
    reply = say(conversation=group, text=text, subject=subjects.about(ticket.pk, "new"), confidential=True)
    link_reply(reply, ticket.pk, ReplyLink.Kind.INTERNAL)
