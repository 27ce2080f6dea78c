"""Every change of a conversation's energy. `Conversation.energy_at` says how it follows from the time."""

from datetime import datetime, timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from bots.conversations import lock_conversation, locked_conversations
from bots.models import Bot, Conversation, EnergyChange, Message
from common.prepared import first, prepared

Reason = EnergyChange.Reason

FIELDS = ["stored_energy", "recovering_since"]
CONVERSATIONS_A_TRANSACTION = 200  # on SQLite, every message waits for it


def spend(*, conversation: Conversation, message: Message) -> bool:
    """Pay for the run that begins with `message`, once. False if there is too little. Hold the lock."""
    cost = conversation.bot.energy_cost
    if not cost or _paid_for(message):
        return True
    if conversation.energy < cost:
        return False
    _change(conversation, -cost, Reason.SPENT, message)
    return True


def refund(*, conversation: Conversation, message: Message, reason: Reason) -> None:
    """Give back what was paid for the run that began with `message`, if anything. Hold the lock."""
    if paid := _paid_for(message):
        _change(conversation, paid, reason, message)


@transaction.atomic
def refill(*, conversation: Conversation) -> None:
    lock_conversation(conversation)
    if conversation.energy < conversation.bot.energy_max:
        _change(conversation, conversation.bot.energy_max, Reason.REFILLED)


def recover() -> None:
    """Write down what time has brought back. It may run late, twice or not at all: the level is the same."""
    now = timezone.now()
    due = Q(pk__in=[])
    for seconds in Bot.objects.order_by().values_list("energy_recovery_interval", flat=True).distinct():
        due |= Q(
            bot__energy_recovery_interval=seconds, recovering_since__lte=now - timedelta(seconds=seconds)
        )
    while _recover_some(due, now) == CONVERSATIONS_A_TRANSACTION:
        pass


@transaction.atomic
def _recover_some(due: Q, now: datetime) -> int:
    free = locked_conversations().select_for_update(no_key=True, of=["self"], skip_locked=True)
    rows = free.filter(due, bot__energy_recovery_rate__gt=0).select_related("bot").defer("bot__credentials")
    conversations = list(rows[:CONVERSATIONS_A_TRANSACTION])
    EnergyChange.objects.bulk_create(chain.from_iterable(_catch_up(each, now) for each in conversations))
    # Most have filled up, and one plain statement for those is far cheaper than `bulk_update`.
    full = [each.pk for each in conversations if each.stored_energy is None]
    Conversation.objects.filter(pk__in=full).update(stored_energy=None, recovering_since=None)
    Conversation.objects.bulk_update([each for each in conversations if each.recovering_since], FIELDS)
    return len(conversations)


def _paid_for(message: Message) -> int:
    latest = first(_latest_change(message.pk))
    return -latest.amount if latest and latest.reason == Reason.SPENT else 0


@prepared
def _latest_change(message_id: int) -> QuerySet[EnergyChange]:
    return EnergyChange.objects.filter(message=message_id).order_by("-id")[:1]


def _change(conversation: Conversation, amount: int, reason: Reason, message: Message | None = None) -> None:
    now = timezone.now()
    log = _catch_up(conversation, now)
    before, since = conversation.energy_at(now)
    after = min(before + amount, conversation.bot.energy_max)
    _set(conversation, after, since)
    conversation.save(update_fields=FIELDS)
    change = EnergyChange(
        conversation=conversation, message=message, reason=reason, amount=after - before, level=after, at=now
    )
    EnergyChange.objects.bulk_create([*log, change])


def _catch_up(conversation: Conversation, now: datetime) -> list[EnergyChange]:
    before = conversation.stored_energy
    level, since = conversation.energy_at(now)
    _set(conversation, level, since)
    if before is None or before == level:
        return []
    reason = Reason.RECOVERED if level > before else Reason.CAPPED
    return [
        EnergyChange(conversation=conversation, reason=reason, amount=level - before, level=level, at=now)
    ]


def _set(conversation: Conversation, level: int, since: datetime) -> None:
    full = level >= conversation.bot.energy_max
    conversation.stored_energy, conversation.recovering_since = (None, None) if full else (level, since)
