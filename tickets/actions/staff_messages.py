"""Staff write to a ticket's reporters, and the answer comes back to the ticket."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from bots.models import Reply
from bots.outbox.windows import why_closed, why_unreachable
from common.errors import Refused
from tickets.actions import notices
from tickets.actions.actors import Actor
from tickets.actions.contacts import fit_for_reporters
from tickets.actions.history import Change, lock
from tickets.actions.transitions import resolve
from tickets.models import ReplyLink, SavedAnswer, Ticket, TicketEvent
from tickets.models.tickets import ANSWER_AWAITED
from tickets.site.wording import gettext as _

LONGEST_TEXT = 2000


@transaction.atomic
def write_to_reporters(*, ticket: Ticket, actor: Actor, text: str) -> list[Reply]:
    lock(ticket)
    replies = send(tickets=[ticket], actor=actor, text=text)
    heard = (each for each in replies if each.state != Reply.State.WITHHELD or each.conversation.is_pasted)
    asked = ticket.reporters.filter(member__conversation__in=[each.conversation_id for each in heard])
    asked.update(answers_until=timezone.now() + ANSWER_AWAITED)
    record(ticket, actor, text, replies)
    return replies


@transaction.atomic
def send_answer(*, ticket: Ticket, answer: SavedAnswer, actor: Actor) -> None:
    """Staff accept a suggestion. It is resolved first, so that a second click sends nothing."""
    resolve(ticket=ticket, actor=actor, note=answer.name, tell=False)
    write_to_reporters(ticket=ticket, actor=actor, text=answer.text)


def send(*, tickets: Sequence[Ticket], actor: Actor, text: str) -> list[Reply]:
    """One reply for each group. It goes at once, also in quiet hours. The caller holds the groups' locks."""
    if not 0 < len(text := text.strip()) <= LONGEST_TEXT:
        raise Refused(_("Write a message of at most %(count)d characters.") % {"count": LONGEST_TEXT})
    text = fit_for_reporters(text, tickets)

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
    if all(why_unreachable(each.conversation) for each in replies):
        raise Refused(why_closed())
    return replies


def record(ticket: Ticket, actor: Actor, text: str, replies: list[Reply]) -> None:
    change = Change(ticket)
    if ticket.flag in (Ticket.Flag.ANSWERED, Ticket.Flag.CHASED):
        ticket.flag = ""
    change.record(TicketEvent.Kind.WROTE, actor, note=text.strip(), replies=[each.pk for each in replies])
