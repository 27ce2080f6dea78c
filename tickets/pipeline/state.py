"""The state of a conversation, as the rules take it. No query grows with the conversation's history."""

from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from bots.models import Member, Message
from common.prepared import first, prepared
from tickets.intake import reading
from tickets.intake.rules.state import (
    AGREEMENT_WINDOW,
    LATEST_TICKETS,
    NEIGHBOURS,
    OWN_TICKETS,
    RECENT_MESSAGES,
    SHARED_TICKETS,
    State,
)
from tickets.models import MessageContext, Reporter, Ticket
from tickets.models.values import as_read, as_values
from tickets.site.settings import Site

M = TypeVar("M", bound=Model)


def is_reporting(member: Member, site: Site, at: datetime) -> bool:
    """Whether the sender has a context, or a ticket that they spoke of lately."""
    since = at - max(site.settings.lifetime, site.settings.dedup, site.settings.patience)
    return bool(_if_reporting(member.pk, since))


@prepared
def _if_reporting(member_id: int, since: datetime) -> QuerySet[Member]:
    context = Exists(MessageContext.objects.filter(member=OuterRef("pk")))
    report = Exists(Reporter.objects.filter(member=OuterRef("pk"), last_report_at__gte=since))
    return Member.objects.filter(context | report, pk=member_id).only("pk")


def load_state(member: Member, site: Site, arrived: reading.Message) -> State:
    """The conversation as the sender's message finds it."""
    here, lately = member.conversation_id, arrived.at - AGREEMENT_WINDOW
    own, home = first(_own_context(member.pk)), first(_home(member.external_id, member.conversation.bot_id))
    recent = _recent(member.pk, here, int(arrived.id), min(lately, arrived.at - site.settings.dedup))
    return State(
        context=own.value if own else None,
        tickets=as_values(_tickets_in_play(member.pk, here, lately)),
        neighbours=tuple(row.value for row in _neighbours(member.pk, here, lately)),
        recent=tuple(as_read(recent)),
        home=home.fault.place if home else None,
        settings=site.settings,
    )


@prepared
def _own_context(member_id: int) -> QuerySet[MessageContext]:
    return MessageContext.objects.filter(member=member_id)


@prepared
def _neighbours(member_id: int, conversation_id: int, since: datetime) -> QuerySet[MessageContext]:
    contexts = MessageContext.objects.filter(conversation=conversation_id, last_fragment_at__gte=since)
    return contexts.exclude(member=member_id).order_by("-last_fragment_at")[:NEIGHBOURS]


@prepared
def _tickets_in_play(member_id: int, conversation_id: int, since: datetime) -> QuerySet[Ticket]:
    here = Ticket.objects.filter(conversation=conversation_id)
    latest = here.open().order_by("-last_report_at").values("pk")
    # Spelt so that SQLite takes the index of open tickets, and not the one that has them all in order.
    shared = latest.filter(at_home__in=[False]).order_by(Coalesce("last_report_at", "opened_at").desc())
    reports = Reporter.objects.filter(member=member_id).order_by("-last_report_at").values("ticket")
    wanted = _any_of(
        Ticket,
        reports.filter(ticket__conversation=conversation_id)[:OWN_TICKETS],
        shared[:SHARED_TICKETS],
        latest.filter(last_report_at__gte=since)[:LATEST_TICKETS],
    )
    return wanted.order_by("id")


def _any_of(model: type[M], *ids: QuerySet[Any, Any]) -> QuerySet[M]:
    """By a union. Given `id IN (…) OR id IN (…)`, PostgreSQL reads the whole table."""
    rows = model._default_manager
    one, *others = (rows.filter(pk__in=each).values("pk") for each in ids)
    return rows.filter(pk__in=one.union(*others, all=True))


@prepared
def _recent(member_id: int, conversation_id: int, before_id: int, since: datetime) -> QuerySet[Message]:
    """In a busy group, the sender's own messages are found even behind fifty of other people's."""
    newest = Message.objects.filter(pk__lt=before_id).order_by("-id").values("pk")
    rows = _any_of(
        Message,
        newest.filter(conversation=conversation_id)[:RECENT_MESSAGES],
        newest.filter(member=member_id)[:RECENT_MESSAGES],
    ).filter(kind=Message.Kind.MESSAGE, sent_at__gte=since)
    read = rows.exclude(state=Message.State.PARKED).select_related("member")
    return read.only("text", "sent_at", "member__external_id", "member__name").order_by("id")


@prepared
def _home(sender: str, bot_id: int) -> QuerySet[Ticket]:
    """The sender's last ticket for their home, in any of the bot's conversations."""
    tickets = Ticket.objects.filter(
        reporters__member__external_id=sender, reporters__member__conversation__bot=bot_id, at_home=True
    )
    trusted = tickets.exclude(intent=Ticket.Kind.COMPLAINT).exclude(status=Ticket.Status.REJECTED)
    return trusted.order_by("-last_report_at")[:1]
