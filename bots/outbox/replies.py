from copy import copy
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bots import live, message_log
from bots.alerts import raise_alert
from bots.carriers import carrier_of
from bots.conversations import lock_conversation
from bots.lanes.leases import Due, lane_key, lock, schedule
from bots.models import Conversation, Message, Reply, Topic
from bots.outbox.delivery import LONGEST_PAUSE_SECONDS, Outbox, send_again
from bots.outbox.errors import DeliveryError, TemporaryError, WindowClosed
from bots.outbox.splitting import split_text
from bots.outbox.windows import close_window
from common.prepared import insert, prepared, update
from common.text import storable

STILL_READING_PAUSE = timedelta(seconds=0.5)
LATE_FAILURE_PAUSE = timedelta(seconds=10)
MOST_LATE_FAILURES = 3


@transaction.atomic(savepoint=False)
def say(
    *,
    conversation: Conversation,
    text: str,
    message: Message | None = None,
    topic: Topic | None = None,
    subject: str = "",
    settles: bool = False,
    held_until: datetime | None = None,
    withheld: bool = False,
    **fields: Any,
) -> Reply:
    """Put a reply in the outbox; in shadow mode or a pasted group, only on record.

    One that `settles` waits until the sender of `message` has been quiet for a while.
    It takes the place of an unsent one with the same `subject`.
    A text too long for the platform becomes several replies, of which the first is returned.
    """
    platform, lane = carrier_of(conversation.bot), lane_key("replies", conversation.pk)
    settles = settles and conversation.bot.settle_seconds > 0
    if held_until is None and settles and message:
        held_until = message.received_at + timedelta(seconds=conversation.bot.settle_seconds)
    held_until = held_until or timezone.now()

    if conversation.mode == Conversation.Mode.SHADOW or conversation.is_pasted or withheld:
        fields["state"] = Reply.State.WITHHELD
    else:
        schedule(lane, Due(platform.queue, held_until))
    if subject:
        withdraw(conversation=conversation, subject=subject)
    parts = split_text(storable(text), platform.longest_text)
    settles = settles and len(parts) == 1  # parts that were held one by one could pass each other
    fields |= {"conversation": conversation, "lane": lane, "message": message, "topic": topic}
    fields |= {"subject": subject, "settles": settles, "held_until": held_until}
    replies = [Reply(text=part, **fields) for part in parts]
    insert(*replies)
    for reply in replies:
        message_log.note_delivery(reply)
    replies[0].later_parts = tuple(replies[1:])
    return replies[0]


def withdraw(*, conversation: Conversation, subject: str) -> int:
    """Drop the replies on a subject that no attempt has been made to send. Returns how many."""
    unsent, lane = _unsent_state(conversation), lane_key("replies", conversation.pk)
    if replies := _on_subject(lane, subject, state=unsent):
        lock(lane)
    for reply in replies:
        reply.state = Reply.State.REPLACED
    return sum(update(reply, "state", state=unsent, attempts=0) for reply in replies)


def is_unsent(*, conversation: Conversation, subject: str) -> bool:
    return bool(_on_subject(lane_key("replies", conversation.pk), subject, state=_unsent_state(conversation)))


def _unsent_state(conversation: Conversation) -> Reply.State:
    return Reply.State.WITHHELD if conversation.is_pasted else Reply.State.PENDING


@prepared
def _on_subject(lane: str, subject: str, *, state: str) -> QuerySet[Reply]:
    return Reply.objects.filter(state=state, lane=lane, subject=subject, attempts=0)


def send_reply_again(*, reply: Reply) -> bool:
    return send_again(row=reply, queue=carrier_of(reply.conversation.bot).queue)


@transaction.atomic
def fail_after_all(*, reply: Reply, failure: DeliveryError) -> None:
    """The platform took it, and says later that it did not arrive. Hearing that twice does nothing."""
    conversation, carrier = reply.conversation, carrier_of(reply.conversation.bot)
    lock_conversation(conversation)
    lock(reply.lane)
    sent = Reply.objects.filter(pk=reply.pk, state=Reply.State.SENT, external_id=reply.external_id)
    closed_at = reply.sent_at if isinstance(failure, WindowClosed) else None
    reply.state, reply.error = Reply.State.FAILED, storable(str(failure))
    if not sent.update(state=reply.state, error=reply.error, sent_at=None, external_id=""):
        return
    if closed_at:
        close_window(conversation=conversation, at=closed_at)
    may_pass = isinstance(failure, TemporaryError) or (closed_at and carrier.has_template)
    if may_pass and reply.attempts < MOST_LATE_FAILURES:
        reply.state = Reply.State.PENDING
        reply.next_attempt_at = timezone.now() + (timedelta() if closed_at else LATE_FAILURE_PAUSE)
        schedule(reply.lane, Due(carrier.queue, reply.next_attempt_at))
        reply.save(update_fields=["state", "next_attempt_at"])
    else:
        _alert_of(reply)
    message_log.note_delivery(reply, failure=failure)
    live.conversation_changed(conversation.pk)


def _alert_of(reply: Reply) -> None:
    raise_alert(
        bot=reply.conversation.bot,
        key=f"reply:{reply.conversation_id}",
        text=format_lazy(_("Reply {id} was not delivered: {error}"), id=reply.pk, error=reply.error),
    )


class ReplyOutbox(Outbox[Reply]):
    set_by_send = ("external_id",)
    joined: tuple[int, ...] = ()  # the replies that go out in one message with the row

    @staticmethod
    def rows() -> QuerySet[Reply]:
        return Reply.objects.select_related("conversation__bot", "message__member", "message__topic", "topic")

    def queue(self, row: Reply) -> str:
        return carrier_of(row.conversation.bot).queue

    def deduplicates(self, row: Reply) -> bool:
        platform = carrier_of(row.conversation.bot)
        if platform.deduplicates_for is None:
            return platform.deduplicates
        latest_retry = timezone.now() + timedelta(seconds=LONGEST_PAUSE_SECONDS)
        return platform.deduplicates and latest_retry < row.created_at + platform.deduplicates_for

    def hold(self, row: Reply) -> datetime | None:
        return self._until_settled(row) or self._until_within_rates(row)

    def _until_within_rates(self, row: Reply) -> datetime | None:
        for rate in carrier_of(row.conversation.bot).rates:
            sent = Reply.objects.filter(state=Reply.State.SENT, lane=row.lane).order_by("-id")
            times = [at for at in sent.values_list("sent_at", flat=True)[: rate.messages] if at]
            until = min(times) + timedelta(seconds=rate.seconds) if len(times) == rate.messages else None
            if until and until > timezone.now():
                # Those behind it are held as long, or they would pass it.
                waiting = Reply.objects.filter(state=Reply.State.PENDING, lane=row.lane)
                waiting.filter(held_until__lt=until).update(held_until=until)
                return until
        return None

    def _until_settled(self, row: Reply) -> datetime | None:
        if not (row.settles and row.message) or row.attempts:
            return None
        now = timezone.now()
        latest = Message.objects.filter(member=row.message.member).latest("id")
        quiet_at = latest.received_at + timedelta(seconds=row.conversation.bot.settle_seconds)
        if latest.state == Message.State.QUEUED and latest.lane == lane_key("sender", latest.member_id):
            return max(quiet_at, now + STILL_READING_PAUSE)
        return quiet_at if quiet_at > now else None

    def send(self, row: Reply) -> None:
        carrier = carrier_of(row.conversation.bot)
        # A repeat must say what the first attempt said, or the platform would drop what was added.
        outgoing = self._with_those_behind(row) if carrier.allowance and row.attempts == 1 else row
        carrier.deliver(outgoing)
        row.external_id = outgoing.external_id

    def _with_those_behind(self, row: Reply) -> Reply:
        """Where messages are counted, as much of what is due as fits goes out in one."""
        whole, longest = copy(row), carrier_of(row.conversation.bot).longest_text
        for each in self._lane(Reply.State.PENDING).filter(held_until__lte=timezone.now()):
            text = f"{whole.text}\n\n{each.text}"
            if len(split_text(text, longest)) > 1 or self._until_settled(each):
                break
            whole.text, self.joined = text, (*self.joined, each.pk)
        return whole

    def finished(self, row: Reply) -> None:
        if self.joined and row.state == Reply.State.SENT:
            joined = Reply.objects.filter(pk__in=self.joined)
            joined.update(state=row.state, sent_at=row.sent_at, external_id=row.external_id, attempts=1)
        if row.state != Reply.State.SENT:
            _alert_of(row)
        elif row.topic and row.topic.external_id:
            Topic.objects.filter(pk=row.topic.pk, external_id="").update(external_id=row.topic.external_id)
        live.conversation_changed(row.conversation_id)
