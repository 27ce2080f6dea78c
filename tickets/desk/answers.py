"""An inquiry also goes on to the agent. Its confirmation waits, and goes out unless the agent answers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from bots.inbox.handlers import Batch
from bots.lanes.leases import Due, schedule
from bots.models import Bot, Reply
from bots.platforms.base import platform_of
from tickets.changes import note_answer
from tickets.desk import subjects
from tickets.intake.reading import Intent
from tickets.intake.rules import actions
from tickets.models import Ticket

QUEUEING = timedelta(seconds=30)


def inquiries(bot: Bot, says: Sequence[actions.Say]) -> list[str]:
    """The keys of the new tickets that the bot's agent should try to answer."""
    saved = (ticket for say in says if say.reply is actions.Reply.SAVED for ticket in say.tickets)
    return [ticket.key for ticket in saved if bot.agent_id and ticket.fault.intent is Intent.INQUIRY]


def latest_answer_time(bot: Bot) -> datetime:
    """When the confirmation goes out even if nothing at all is heard from the agent."""
    assert bot.agent is not None
    return timezone.now() + timedelta(seconds=bot.agent.max_seconds) + QUEUEING


def take_answer(*, batch: Batch, replies: Sequence[Reply], **signal: Any) -> None:
    """Receives `chat_finished`, inside the chat's commit."""
    asked = {number: each.member for each in batch.messages for number in each.outcome.get("inquiries", [])}
    for ticket in Ticket.objects.filter(pk__in=asked):
        member = asked[ticket.pk]
        if replies:
            note_answer(ticket=ticket, answer="\n".join(reply.text for reply in replies))
            subjects.withdraw_confirmations(member, ticket.pk)
            continue
        held = Reply.objects.filter(
            message__member=member,
            state=Reply.State.PENDING,
            subject=subjects.confirmation(member, ticket.pk),
        )
        for reply in held:
            reply.held_until = timezone.now()
            schedule(reply.lane, Due(platform_of(batch.conversation.bot).queue, reply.held_until))
            reply.save(update_fields=["held_until"])
