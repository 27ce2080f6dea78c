"""A ticket's private details: typed in chat, given on the reporter's page, or entered by staff."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db import transaction

from bots.models import Member, Message
from common.text import storable
from tickets.actions.actors import Actor
from tickets.actions.history import Change, lock
from tickets.intake.reader.privacy import DetailKind, private_details, without_details
from tickets.models import ContactDetail, Ticket, TicketEvent
from tickets.models.contacts import DETAIL_LENGTH

MOST_DETAILS = 100  # of one ticket


@transaction.atomic
def change_contact(
    *,
    ticket: Ticket,
    actor: Actor,
    details: Iterable[tuple[str, str]] = (),
    remove: Collection[int] = (),
) -> bool:
    """`details` are kinds with their texts, and `remove` has ids. False if there was nothing new."""
    lock(ticket)
    removed = ticket.contact_details.filter(pk__in=remove).delete()[0] if remove else 0
    if count := removed + len(keep_details(ticket, details, member=actor.member)):
        Change(ticket).record(TicketEvent.Kind.CONTACT, actor, contacts=count)
    return bool(count)


def replace_contact(*, ticket: Ticket, actor: Actor, contact: Mapping[str, str]) -> None:
    """Each kind that is given takes the place of what the ticket has of that kind."""
    changed = {kind: text for kind, text in contact.items() if text != ticket.contact[kind]}
    old = ticket.contact_details.filter(kind__in=changed).values_list("pk", flat=True)
    change_contact(ticket=ticket, actor=actor, details=changed.items(), remove=list(old))


def keep_details(
    ticket: Ticket, details: Iterable[tuple[str, str]], *, member: Member | None = None
) -> list[ContactDetail]:
    """Returns those that are new. The caller holds the lock, and records the change."""
    given = [
        (kind, " ".join(storable(text).split())[:DETAIL_LENGTH]) for kind, text in details if text.strip()
    ]
    if not given:
        return []
    known = set(ContactDetail.objects.filter(ticket=ticket).values_list("kind", "text"))
    new = [each for each in dict.fromkeys(given) if each not in known][: max(MOST_DETAILS - len(known), 0)]
    return ContactDetail.objects.bulk_create(
        ContactDetail(ticket=ticket, kind=kind, text=text, member=member) for kind, text in new
    )


def keep_typed_details(ticket: Ticket, member: Member, messages: Iterable[Message]) -> int:
    """Those in a reporter's messages. Returns how many are new."""
    details = (each for message in messages for each in private_details(message.text))
    return len(keep_details(ticket, details, member=member))


def note_own_details(*, message: Message) -> Ticket | None:
    """A line such as "my number is…" is for the unfinished ticket that its sender last spoke of.

    In a direct chat, that may have been in a group.
    """
    member = message.member
    selves = Member.objects.filter(
        conversation__bot=message.conversation.bot_id, external_id=member.external_id
    )
    theirs = Ticket.objects.pending().filter(
        reporters__member__in=selves if message.conversation.is_direct else [member]
    )
    if ticket := theirs.order_by("reporters__last_report_at", "id").last():
        actor = Actor.of_reporter(message.member, message)
        change_contact(ticket=ticket, actor=actor, details=private_details(message.text))
    return ticket


def fit_for_reporters(text: str, tickets: Sequence[Ticket]) -> str:
    """Staff's words without these tickets' numbers and codes: a group, a page and the agent read them."""
    details = ContactDetail.objects.filter(ticket__in=tickets, kind__in=[DetailKind.PHONE, DetailKind.ACCESS])
    return without_details(text, details.values_list("text", flat=True))
