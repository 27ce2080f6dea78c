"""A flag's life without staff: it is raised, and then it is settled, expires or is told to on-call."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from bots.conversations import lock_bot, lock_conversation
from bots.models import Bot, Conversation
from tickets.intake.rules import state
from tickets.models import DispatchSettings, Flag, Ticket
from tickets.models.flags import PRESSING
from tickets.orders.alerts import alert_of_flags
from tickets.site.hours import after_working

MOST_A_TICK = 50


def raise_flag(*, conversation: Conversation, value: state.Flag) -> Flag:
    """The caller holds the conversation's lock. A message has one flag, and a danger stays a danger."""
    flag = Flag.objects.filter(message=int(value.message)).first()
    if flag is None:
        flag = Flag(conversation=conversation, message_id=int(value.message))
    elif flag.is_waiting and flag.is_danger:
        return flag
    flag.reason, flag.state, flag.data = value.reason.value, Flag.State.WAITING, state.to_json(value)
    flag.suggested = Ticket.objects.filter(key=value.ticket).first() if value.ticket else None
    flag.raised_at, flag.handled_at, flag.handled_by = timezone.now(), None, ""
    flag.due_at = _due_at(flag, conversation.bot_id)
    flag.save()
    return flag


def _due_at(flag: Flag, bot_id: int) -> datetime:
    if flag.reason not in PRESSING:
        return flag.raised_at + timedelta(days=settings.FLAG_DAYS)
    if flag.is_danger:
        return flag.raised_at + timedelta(minutes=settings.FLAG_DANGER_MINUTES)
    wait = timedelta(minutes=settings.FLAG_DIRECT_MINUTES)
    return after_working(DispatchSettings.of(bot_id), flag.raised_at, wait)


def settle_flags(*, messages: Iterable[int | str]) -> None:
    """Something later has shown what these messages were. The caller holds the conversation's lock."""
    for flag in Flag.objects.waiting().filter(message__in=list(messages)).select_related("conversation"):
        ticket = Ticket.objects.filter(reporters__messages=flag.message_id).first()
        close(flag, Flag.State.SETTLED, ticket=ticket)


def close(flag: Flag, outcome: Flag.State, *, ticket: Ticket | None = None, by: str = "") -> None:
    flag.state, flag.ticket, flag.due_at = outcome, ticket, None
    flag.handled_at, flag.handled_by = timezone.now(), by
    flag.save(update_fields=["state", "ticket", "due_at", "handled_at", "handled_by"])


def watch_flags() -> None:
    due = Flag.objects.filter(due_at__lte=timezone.now())
    for bot_id, reason in set(due.filter(reason__in=PRESSING).values_list("conversation__bot", "reason")):
        _tell_on_call(Bot.objects.get(pk=bot_id), reason)
    for flag in due.exclude(reason__in=PRESSING).select_related("conversation")[:MOST_A_TICK]:
        with transaction.atomic():
            lock_conversation(flag.conversation)
            if due.filter(pk=flag.pk).exclude(reason__in=PRESSING).exists():
                close(flag, Flag.State.EXPIRED)


@transaction.atomic
def _tell_on_call(bot: Bot, reason: str) -> None:
    """One alert tells of all that are due, and the next one waits for the bot's pause between alerts."""
    lock_bot(bot.pk)
    now, options = timezone.now(), DispatchSettings.of(bot.pk)
    pause = timedelta(minutes=options.repeat_minutes)
    alike = Flag.objects.filter(conversation__bot=bot, reason=reason)
    due = alike.filter(due_at__lte=now)
    if last := alike.filter(alert__created_at__range=(now - pause, now)).select_related("alert").first():
        assert last.alert is not None
        due.update(due_at=last.alert.created_at + pause)
    elif flags := list(due.select_related("conversation", "message").order_by("id")):
        alert = alert_of_flags(bot=bot, flags=flags, options=options)
        due.filter(pk__lte=flags[-1].pk).update(due_at=None, alert=alert)
