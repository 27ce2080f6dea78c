"""Two tickets about one matter become one. The merged one keeps its own rows, so that it can come back."""

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.history import Change, lock
from tickets.actions.transitions import start_move, too_late
from tickets.models import Reporter, Ticket, TicketEvent

Kind, Status = TicketEvent.Kind, Ticket.Status

ORDERED = (Status.APPROVED, Status.DISPATCHED)


@transaction.atomic
def merge(*, ticket: Ticket, into: Ticket, actor: Actor, version: int | None = None) -> Ticket:
    """Its reporters, messages and photos carry over, and its own order is cancelled. Returns `into`."""
    lock(ticket, into, version=version)
    _check(ticket, into)
    change, photos = start_move(ticket, Kind.MERGED), _photos(into)
    carried = [_carry_over(reporter, into) for reporter in ticket.reporters.all()]
    ticket.merged_into = into
    change.record(Kind.MERGED, actor, note=f"#{into.pk}", carried=carried)
    into.last_report_at = max(into.last_report_at, ticket.last_report_at)
    Change(into).record(Kind.ABSORBED, actor, note=f"#{ticket.pk}", photos=_photos(into) - photos)
    return into


def _check(ticket: Ticket, into: Ticket) -> None:
    if ticket.pk == into.pk or ticket.conversation.bot_id != into.conversation.bot_id:
        raise Refused(_("Choose another ticket of the same bot."))
    for each in (ticket, into):
        if not each.is_pending:
            raise too_late(each)
    numbers = {"number": ticket.pk, "other": into.pk}
    if ticket.emergency and not into.emergency:
        raise Refused(_("#%(number)s is an emergency. Merge #%(other)s into it instead.") % numbers)
    if ticket.status in ORDERED and into.status not in ORDERED:
        raise Refused(_("#%(number)s is already approved. Merge #%(other)s into it instead.") % numbers)


def _carry_over(reporter: Reporter, into: Ticket) -> dict[str, object]:
    """Returns what was new to `into`."""
    there, _new = into.reporters.get_or_create(
        member_id=reporter.member_id,
        defaults={name: getattr(reporter, name) for name in ("language", "last_report_at", "answers_until")},
    )
    messages = list(reporter.messages.exclude(reports=there).values_list("pk", flat=True))
    photos = list(reporter.photos.exclude(reports=there).values_list("pk", flat=True))
    there.messages.add(*messages)
    there.photos.add(*photos)
    return {"reporter": there.pk, "messages": messages, "photos": photos}


@transaction.atomic
def unmerge(*, ticket: Ticket, actor: Actor) -> Ticket:
    """It is a draft again, and the other ticket loses what it got from it."""
    into = Ticket.objects.filter(merged=ticket).first()
    lock(ticket, *filter(None, [into]))
    if into is None or ticket.merged_into_id != into.pk:
        raise Refused(_("#%(number)s is not merged into another ticket.") % {"number": ticket.pk})
    if into.status == Status.MERGED:
        raise Refused(_("Undo the merge of #%(number)s first.") % {"number": into.pk})
    change, photos = start_move(ticket, Kind.UNMERGED), _photos(into)
    for carried in ticket.events.filter(kind=Kind.MERGED).latest("id").details["carried"]:
        if there := into.reporters.filter(pk=carried["reporter"]).first():
            there.messages.remove(*carried["messages"])
            there.photos.remove(*carried["photos"])
            if not there.messages.exists():  # otherwise they have a report of their own there
                there.delete()
    ticket.merged_into = None
    change.record(Kind.UNMERGED, actor, note=f"#{into.pk}")
    Change(into).record(Kind.PARTED, actor, note=f"#{ticket.pk}", photos=_photos(into) - photos)
    return ticket


def _photos(ticket: Ticket) -> int:
    return ticket.reporters.filter(photos__isnull=False).values("photos").distinct().count()
