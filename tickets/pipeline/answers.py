"""Staff wrote to a reporter: whether a message is the answer."""

from datetime import datetime

from django.db.models import QuerySet

from bots.inbox.handlers import Batch, Outcome
from bots.models import Message, Status
from common.prepared import first, prepared
from tickets.actions.staff_messages import WAITS_FOR, take_answer
from tickets.intake.reading import Act, Reading
from tickets.models import ReplyLink, Reporter, Ticket
from tickets.models.replies import link_of


def _quotes_staff(message: Message) -> bool:
    link = link_of(message.quoted_reply)
    return link is not None and link.kind == ReplyLink.Kind.STAFF_MESSAGE


def asked_reporter(message: Message) -> Reporter | None:
    """Whose answer this would be: it quotes staff's message, or is the next thing that they say."""
    if _quotes_staff(message):
        return _reports_of(message.member_id).filter(ticket__reply_links=message.quoted_reply_id).first()
    return first(_last_written_to(message.member_id, message.received_at, message.received_at + WAITS_FOR))


def _reports_of(member_id: int) -> QuerySet[Reporter]:
    return Reporter.objects.filter(member=member_id).exclude(ticket__status=Ticket.Status.MERGED)


@prepared
def _last_written_to(member_id: int, now: datetime, if_written_now: datetime) -> QuerySet[Reporter]:
    waiting = _reports_of(member_id).filter(answers_until__gte=now, answers_until__lte=if_written_now)
    return waiting.order_by("-answers_until")[:1]


def only_answers(batch: Batch, readings: list[Reading]) -> bool:
    """A fault that is described under staff's question is no new report."""
    is_plain = all(
        each.act is Act.NONE and not any(fault.emergency for fault in each.faults) for each in readings
    )
    return is_plain and all(map(_quotes_staff, batch.messages))


def as_answer(batch: Batch, asked: Reporter, outcome: Outcome) -> Outcome:
    """Staff wrote to this sender, so their words go to that ticket, unless they belong to another."""
    is_elsewhere = outcome.details.get("ticket") not in (None, asked.ticket_id)
    if (
        is_elsewhere
        or outcome.status == Status.DUPLICATE
        or not Reporter.objects.filter(pk=asked.pk).exists()
    ):
        return outcome
    take_answer(reporter=asked, messages=batch.messages)
    if outcome.status not in (Status.IGNORED, Status.HELD):
        return outcome
    return Outcome(Status.UPDATED, {"intent": asked.ticket.intent, "ticket": asked.ticket_id})
