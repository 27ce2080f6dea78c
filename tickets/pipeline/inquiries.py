"""An inquiry also goes on to the agent. Its confirmation waits, and goes out unless the agent answers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from bots.inbox.handlers import Batch
from bots.lanes.leases import Due, schedule
from bots.models import Bot, Message, Reply
from bots.platforms.base import platform_of
from tickets.actions import subjects
from tickets.actions.reports import note_answer
from tickets.intake.reading import Act, Intent, Reading
from tickets.intake.rules import actions
from tickets.models import Reporter
from tickets.site.settings import Site

QUEUEING = timedelta(seconds=30)


def asks_the_agent(batch: Batch, reading: Reading) -> bool:
    """A question to the bot is answered, also when intake adds something of it to a ticket."""
    builtin = Site.of(batch.conversation).builtin
    return any(builtin.is_question(each.text) for each in _said_to_the_agent(batch, reading))


def less_its_chat(batch: Batch, reading: Reading) -> Reading:
    """Without the words that are for the agent, which would else be added to the sender's fresh ticket."""
    if reading.intent not in (Intent.INQUIRY, Intent.NOISE) or not asks_the_agent(batch, reading):
        return reading
    faults = reading.firm_faults if reading.intent is Intent.INQUIRY else ()
    return replace(reading, faults=faults, detail=reading.detail if reading.addressed else "")


def _said_to_the_agent(batch: Batch, reading: Reading) -> list[Message]:
    if reading.act is not Act.NONE or not batch.conversation.bot.agent_id:
        return []
    return [each for each in batch.messages if each.mentioned and str(each.pk) in reading.message_ids]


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
    if not (questions := [each for each in batch.messages if each.wants == Message.Wants.ANSWER]):
        return
    askers = Reporter.objects.filter(messages__in=questions, ticket__intent=Intent.INQUIRY, ticket__answer="")
    for asker in askers.select_related("ticket", "member__conversation").distinct():
        ticket, member = asker.ticket, asker.member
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
