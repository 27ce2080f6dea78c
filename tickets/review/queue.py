"""What needs a person now, most pressing first."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Q, QuerySet, TextChoices, Value, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.roles.limits import visible_to
from tickets.models import Order, Ticket
from tickets.models.tickets import PENDING

Status = Ticket.Status

SHOWN = 25  # of each section; its heading leads to the rest
UNREVIEWED = (Status.DRAFT, Status.INCOMPLETE)


class Need(TextChoices):
    """A ticket stands under the first of these that fits it."""

    EMERGENCY = "emergency", _("Emergencies")
    ORDER = "order", _("Orders that did not arrive")
    FLAGGED = "flagged", _("News from the reporter")
    UNREAD = "unread", _("Reports that could not be read")
    DRAFT = "draft", _("Ready to approve")
    INCOMPLETE = "incomplete", _("Missing something")
    OVERDUE = "overdue", _("Overdue with the crew")


@dataclass(frozen=True)
class Section:
    need: Need
    count: int
    tickets: list[Ticket]

    @property
    def more(self) -> int:
        return self.count - len(self.tickets)


def in_need(tickets: QuerySet[Ticket]) -> QuerySet[Any]:
    """Those of them that are in the queue, each with its `need`."""
    unreviewed = Q(status__in=UNREVIEWED)
    tests = {
        Need.EMERGENCY: Q(emergency=True, status__in=PENDING),
        Need.ORDER: Q(pk__in=Order.objects.given_up().values("ticket")),
        Need.FLAGGED: Q(flag__in=Ticket.Flag.values),
        Need.UNREAD: unreviewed & Q(reader=Ticket.Reader.UNREAD),
        Need.DRAFT: Q(status=Status.DRAFT),
        Need.INCOMPLETE: unreviewed,
        Need.OVERDUE: Q(status__in=PENDING, resolve_by__lte=timezone.now()),
    }
    need = Case(*(When(test, then=Value(need.value)) for need, test in tests.items()), default=Value(""))
    # Each of these three has an index, so that finished tickets are never read.
    candidates = Q(status__in=PENDING) | tests[Need.FLAGGED] | tests[Need.ORDER]
    return tickets.filter(candidates).annotate(need=need).exclude(need="")


def waiting_for(user: Any) -> QuerySet[Any]:
    return in_need(visible_to(user, Ticket.objects.all()))


def sections(user: Any) -> list[Section]:
    counts = dict(waiting_for(user).values_list("need").annotate(Count("pk")).order_by())
    numbers = {
        need: list(_in_order(waiting_for(user).filter(need=need)).values_list("pk", flat=True)[:SHOWN])
        for need in Need
        if need in counts
    }
    tickets = Ticket.objects.in_full().in_bulk([pk for each in numbers.values() for pk in each])
    return [
        Section(need, counts[need], [tickets[pk] for pk in pks if pk in tickets])
        for need, pks in numbers.items()
    ]


def next_after(ticket: Ticket, user: Any) -> int | None:
    """The one below it in the queue, or else the top one. What somebody else is seeing to is passed over."""
    rank = Case(*(When(need=need, then=index) for index, need in enumerate(Need)))
    waiting = waiting_for(user).alias(rank=rank)
    free = waiting.filter(
        Q(taken_at=None) | Q(taken_by_user=user.pk) | Q(need__in=[Need.ORDER, Need.FLAGGED])
    )
    others = _in_order(free.exclude(pk=ticket.pk), "rank").values_list("pk", flat=True)
    if need := waiting.filter(pk=ticket.pk).values_list("need", flat=True).first():
        later = Q(priority__lt=ticket.priority) | Q(priority=ticket.priority, pk__gt=ticket.pk)
        below = Q(rank__gt=Need.values.index(need)) | Q(need=need) & later
        return others.filter(below).first() or others.first()
    return others.first()


def unattended_emergencies(user: Any) -> QuerySet[Ticket]:
    return visible_to(user, Ticket.objects.pending().filter(emergency=True, taken_at=None)).order_by("id")


def _in_order(tickets: QuerySet[Any], *first: str) -> QuerySet[Any]:
    return tickets.order_by(*first, "-priority", "id")
