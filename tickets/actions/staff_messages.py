"""Staff write to a ticket's reporters, and the answer comes back to the ticket."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models import Attachment, Message, Reply
from common.errors import Refused
from tickets.actions import notices
from tickets.actions.actors import Actor
from tickets.actions.history import Change, lock
from tickets.models import ReplyLink, Reporter, Ticket, TicketEvent

LONGEST_TEXT = 2000
WAITS_FOR = timedelta(days=1)
REST_OF_ANSWER = timedelta(minutes=2)  # people answer in pieces too


@transaction.atomic
def write_to_reporters(*, ticket: Ticket, actor: Actor, text: str) -> list[Reply]:
    lock(ticket)
    replies = send(tickets=[ticket], actor=actor, text=text)
    heard = (each for each in replies if each.state != Reply.State.WITHHELD or each.conversation.is_pasted)
    asked = ticket.reporters.filter(member__conversation__in=[each.conversation_id for each in heard])
    asked.update(answers_until=timezone.now() + WAITS_FOR)
    record(ticket, actor, text, replies)
    return replies


def send(*, tickets: Sequence[Ticket], actor: Actor, text: str) -> list[Reply]:
    """One reply for each group. It goes at once, also in quiet hours. The caller holds the groups' locks."""
    if not 0 < len(text := text.strip()) <= LONGEST_TEXT:
        raise Refused(_("Write a message of at most %(count)d characters.") % {"count": LONGEST_TEXT})

    def words(theirs: list[Ticket], private: bool) -> str:
        numbers = ", ".join(f"#{ticket.pk}" for ticket in theirs)
        return _("From the desk, about %(numbers)s: %(text)s") % {"numbers": numbers, "text": text}

    replies = notices.tell_reporters(
        tickets=tickets,
        words=words,
        about=secrets.token_hex(4),
        kind=ReplyLink.Kind.STAFF_MESSAGE,
        author_id=actor.user_id,
    )
    if not replies:
        raise Refused(_("There is no reporter to write to."))
    return replies


def record(ticket: Ticket, actor: Actor, text: str, replies: list[Reply]) -> None:
    if ticket.flag == Ticket.Flag.ANSWERED:
        ticket.flag = ""
    sent = [each.pk for each in replies]
    Change(ticket).record(TicketEvent.Kind.WROTE, actor, note=text.strip(), replies=sent)


def take_answer(*, reporter: Reporter, messages: Sequence[Message]) -> None:
    ticket = reporter.ticket
    lock(ticket)
    photos = Attachment.objects.filter(message__in=messages, kind=Attachment.Kind.PHOTO)
    new_photos = list(photos.exclude(reports=reporter).values_list("pk", flat=True))
    reporter.messages.add(*messages)
    reporter.photos.add(*new_photos)
    if reporter.answers_until:
        reporter.answers_until = min(reporter.answers_until, messages[-1].received_at + REST_OF_ANSWER)
        reporter.save(update_fields=["answers_until"])
    ticket.flag = Ticket.Flag.ANSWERED
    actor = Actor.of_reporter(messages[-1].member, messages[-1])
    Change(ticket).record(TicketEvent.Kind.ANSWERED, actor, photos=len(new_photos))
