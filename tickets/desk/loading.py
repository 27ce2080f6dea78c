"""From rows to the values that the rules take. No query grows with the conversation's history."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from agents.prepared import prepared
from bots.models import Attachment, Member, Message
from tickets.desk.site import Site
from tickets.intake import reading
from tickets.intake.place import Place
from tickets.intake.rules import state
from tickets.intake.rules.state import AGREEMENT_WINDOW, State
from tickets.models import MessageContext, Reporter, Ticket

OWN_TICKETS = 20
LATEST_TICKETS = 20
SHARED_TICKETS = 100
NEIGHBOURS = 20
RECENT_MESSAGES = 50


def as_read(messages: Sequence[Message]) -> list[reading.Message]:
    """With their photos, also those that could not be fetched."""
    photos = defaultdict(list)
    rows = Attachment.objects.filter(message__in=[each.pk for each in messages], kind=Attachment.Kind.PHOTO)
    for photo in rows.only("message", "digest"):
        photos[photo.message_id].append(photo)
    return [
        replace(
            without_photos(message),
            photos=tuple(str(photo.pk) for photo in photos[message.pk]),
            photo_digests=tuple(photo.digest or str(photo.pk) for photo in photos[message.pk]),
        )
        for message in messages
    ]


def without_photos(message: Message) -> reading.Message:
    member = message.member
    return reading.Message(str(message.pk), member.external_id, message.sent_at, message.text, member.name)


def is_reporting(member: Member, site: Site, at: datetime) -> bool:
    """Whether the sender has a context, or a ticket that they spoke of lately."""
    since = at - max(site.settings.lifetime, site.settings.dedup)
    return bool(_if_reporting(member.pk, since))


@prepared
def _if_reporting(member_id: int, since: datetime) -> QuerySet[Member]:
    context = Exists(MessageContext.objects.filter(member=OuterRef("pk")))
    report = Exists(Reporter.objects.filter(member=OuterRef("pk"), last_report_at__gte=since))
    return Member.objects.filter(context | report, pk=member_id).only("pk")


def load_state(member: Member, site: Site, first: reading.Message) -> State:
    """The conversation as the sender's message `first` finds it."""
    contexts = MessageContext.objects.filter(conversation=member.conversation_id)
    own = contexts.filter(member=member).first()
    neighbours = contexts.filter(last_fragment_at__gte=first.at - AGREEMENT_WINDOW).exclude(member=member)
    return State(
        context=own.value if own else None,
        tickets=as_values(_tickets_in_play(member, first)),
        neighbours=tuple(row.value for row in neighbours.order_by("-last_fragment_at")[:NEIGHBOURS]),
        recent=_recent(member, site, first),
        home=_home(member),
        settings=site.settings,
    )


def _tickets_in_play(member: Member, first: reading.Message) -> QuerySet[Ticket]:
    here = Ticket.objects.filter(conversation=member.conversation_id)
    latest = here.open().order_by("-last_report_at").values("pk")
    reports = Reporter.objects.filter(member=member).order_by("-last_report_at").values("ticket")
    wanted = (
        Ticket.objects.filter(pk__in=reports[:OWN_TICKETS])
        | Ticket.objects.filter(pk__in=latest.filter(at_home=False)[:SHARED_TICKETS])
        | Ticket.objects.filter(
            pk__in=latest.filter(last_report_at__gte=first.at - AGREEMENT_WINDOW)[:LATEST_TICKETS]
        )
    )
    return wanted.filter(conversation=member.conversation_id).order_by("id")


def as_values(tickets: Iterable[Ticket]) -> tuple[state.Ticket, ...]:
    if not (tickets := list(tickets)):
        return ()
    reporters = Reporter.objects.filter(ticket__in=[ticket.pk for ticket in tickets])
    messages, photos = _ids_by_reporter(reporters, "messages"), _ids_by_reporter(reporters, "photos")
    reports = defaultdict(list)
    for pk, ticket_id, sender, at, language in reporters.values_list(
        "pk", "ticket", "member__external_id", "last_report_at", "language"
    ):
        reports[ticket_id].append(state.Report(sender, at, language, tuple(messages[pk]), tuple(photos[pk])))
    return tuple(
        state.Ticket(
            key=ticket.key,
            fault=ticket.fault,
            reports=tuple(reports[ticket.pk]),
            opened_at=ticket.opened_at,
            status=state.TicketStatus(ticket.status),
            number=ticket.pk,
            reader=ticket.reader,
        )
        for ticket in tickets
    )


def _ids_by_reporter(reporters: QuerySet[Reporter], relation: str) -> dict[int, list[str]]:
    ids = defaultdict(list)
    for reporter, related in sorted(row for row in reporters.values_list("pk", relation) if row[1]):
        ids[reporter].append(str(related))
    return ids


def _recent(member: Member, site: Site, first: reading.Message) -> tuple[reading.Message, ...]:
    """In a busy group, the sender's own messages are found even behind fifty of other people's."""
    newest = Message.objects.filter(pk__lt=first.id).order_by("-id").values("pk")
    rows = (
        Message.objects.filter(pk__in=newest.filter(conversation=member.conversation_id)[:RECENT_MESSAGES])
        | Message.objects.filter(pk__in=newest.filter(member=member)[:RECENT_MESSAGES])
    ).filter(kind=Message.Kind.MESSAGE, sent_at__gte=first.at - max(AGREEMENT_WINDOW, site.settings.dedup))
    read = rows.exclude(state=Message.State.PARKED).select_related("member")
    return tuple(
        as_read(list(read.only("text", "sent_at", "member__external_id", "member__name").order_by("id")))
    )


def _home(member: Member) -> Place | None:
    """The flat on the sender's last ticket for their home, in any of the bot's conversations."""
    tickets = Ticket.objects.filter(
        reporters__member__external_id=member.external_id,
        reporters__member__conversation__bot=member.conversation.bot_id,
        at_home=True,
    )
    trusted = tickets.exclude(intent=Ticket.Kind.COMPLAINT).exclude(status=Ticket.Status.REJECTED)
    latest = trusted.order_by("-last_report_at").first()
    return latest.fault.place if latest else None
