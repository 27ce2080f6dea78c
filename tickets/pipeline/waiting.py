"""Senders' lanes move independently, but some messages must wait for a neighbour's."""

from datetime import timedelta

from django.utils import timezone

from bots.inbox.handlers import Batch, NotYet
from bots.models import Message
from tickets.intake.reading import Reading
from tickets.intake.rules.neighbours import AGREEMENTS

PATIENCE = timedelta(seconds=10)


def _quotes_the_unread(reading: Reading) -> bool:
    quoted = reading.messages[-1].quoted
    unread = Message.objects.filter(state=Message.State.QUEUED)
    return bool(quoted and quoted.id.isdecimal() and unread.filter(pk=quoted.id).exists())


def wait_for_earlier_messages(batch: Batch, readings: list[Reading]) -> None:
    """A "+1" or a reply means nothing until what neighbours said before it has been read."""
    agreeing = [each.messages[-1] for each in readings if each.act in AGREEMENTS or _quotes_the_unread(each)]
    if not agreeing:
        return
    # Two batches that interleave could wait for each other, so in the end the older one goes first.
    is_patient = timezone.now() - batch.last.received_at < PATIENCE
    before = int(agreeing[-1].id) if is_patient else batch.messages[0].pk
    earlier = Message.objects.filter(
        state=Message.State.QUEUED, lane__startswith="sender:", conversation=batch.conversation, pk__lt=before
    )
    if ahead := earlier.exclude(member=batch.last.member).order_by("id").last():
        raise NotYet(PATIENCE.total_seconds(), behind=ahead)
