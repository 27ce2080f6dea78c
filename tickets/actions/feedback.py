"""What reporters do on their page. Anybody in their group may have the link, so nothing is replaced."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models import Message
from common.errors import Refused
from tickets.actions.actors import Actor, Via
from tickets.actions.contacts import MOST_DETAILS, keep_details
from tickets.actions.history import Change, lock
from tickets.actions.transitions import reopen
from tickets.intake.reader.privacy import private_details, redact
from tickets.models import Ticket, TicketEvent

Kind = TicketEvent.Kind

ON_THE_PAGE = Actor(Via.PAGE)
OPEN_AFTER_RESOLVING = timedelta(days=30)
MOST_UPLOADS = 30
BAD_RATING = 2


@transaction.atomic
def add_details(*, ticket: Ticket, contact: Mapping[str, str], photos: Message | None) -> None:
    lock(ticket)
    if not ticket.is_pending:
        raise Refused(_("This ticket has been closed meanwhile."))
    known = set(ticket.uploads.values_list("digest", flat=True))
    if photos:
        photos.attachments.filter(digest__in=known).delete()  # a second press
    new = list(photos.attachments.all()) if photos else []
    if len(known) + len(new) > MOST_UPLOADS or ticket.contact_details.count() + len(contact) > MOST_DETAILS:
        raise Refused(_("This ticket cannot take any more. Please tell the desk instead."))
    ticket.uploads.add(*new)
    if (contacts := len(keep_details(ticket, contact.items()))) or new:
        kind = Kind.CONTACT if contacts else Kind.UPLOADED
        Change(ticket).record(kind, ON_THE_PAGE, contacts=contacts, photos=len(new))


def takes_feedback(ticket: Ticket) -> bool:
    resolved_at = ticket.resolved_at if ticket.status == Ticket.Status.RESOLVED else None
    return resolved_at is not None and timezone.now() < resolved_at + OPEN_AFTER_RESOLVING


@transaction.atomic
def say_still_broken(*, ticket: Ticket, comment: str) -> None:
    lock(ticket)
    note, contacts = redact(comment), len(keep_details(ticket, private_details(comment)))
    if not ticket.is_pending:
        _check_it_takes_feedback(ticket)
        reopen(ticket=ticket, actor=ON_THE_PAGE, note=note)
    elif note and not ticket.events.filter(via=Via.PAGE, note=note).exists():  # a neighbour was faster
        Change(ticket).record(Kind.REMARKED, ON_THE_PAGE, note=note, contacts=contacts)


@transaction.atomic
def rate(*, ticket: Ticket, rating: int, comment: str) -> None:
    """The first rating stands, until the ticket is reopened. A later one is only kept in the history."""
    lock(ticket)
    _check_it_takes_feedback(ticket)
    change, note = Change(ticket), redact(comment)
    last = ticket.events.latest("id")
    if (last.kind, last.note, last.details.get("rating")) == (Kind.RATED, note, rating):
        return
    ticket.rating = ticket.rating or rating
    if rating <= BAD_RATING:
        ticket.flag = Ticket.Flag.DISPLEASED
    change.record(Kind.RATED, ON_THE_PAGE, note=note, rating=rating)


def _check_it_takes_feedback(ticket: Ticket) -> None:
    if not takes_feedback(ticket):
        raise Refused(_("That is no longer possible here. Please tell the desk instead."))
