"""Two tickets about one matter become one. The merged one keeps its own rows, so that it can come back."""

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.contacts import keep_details
from tickets.actions.history import Change, lock
from tickets.actions.transitions import start_transition, too_late
from tickets.intake.rules.faults import described
from tickets.models import Reporter, Ticket, TicketEvent

Kind, Status = TicketEvent.Kind, Ticket.Status


@transaction.atomic
def merge(*, ticket: Ticket, into: Ticket, actor: Actor) -> Ticket:
    """All that it has carries over, and its own order is cancelled. Returns `into`."""
    lock(ticket, into)
    _check(ticket, into)
    change, gain, photos = start_transition(ticket, Kind.MERGED), Change(into), len(into.photos)
    carried = [_carry_over(reporter, into) for reporter in ticket.reporters.all()]
    contacts = [
        kept.pk
        for each in ticket.contact_details.select_related("member")
        for kept in keep_details(into, [(each.kind, each.text)], member=each.member)
    ]
    into.uploads.add(*ticket.uploads.all())
    ticket.merged_into = into
    change.record(Kind.MERGED, actor, note=f"#{into.pk}", carried=carried, carried_contacts=contacts)
    into.description = described(into.fault, ticket.description).description
    into.priority = max(into.priority, ticket.priority)
    into.last_report_at = max(into.last_report_at, ticket.last_report_at)
    photos = len(into.photos) - photos
    gain.record(Kind.ABSORBED, actor, note=f"#{ticket.pk}", photos=photos, contacts=len(contacts))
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
    if ticket.is_ordered and not into.is_ordered:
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
def unmerge(*, ticket: Ticket, actor: Actor, note: str = "") -> Ticket:
    """It is a draft again, and the other ticket loses what it got from it."""
    into = Ticket.objects.filter(merged=ticket).first()
    lock(ticket, *filter(None, [into]))
    if into is None or ticket.merged_into_id != into.pk:
        raise Refused(_("#%(number)s is not merged into another ticket.") % {"number": ticket.pk})
    if into.status == Status.MERGED:
        raise Refused(_("Undo the merge of #%(number)s first.") % {"number": into.pk})
    change, loss, photos = start_transition(ticket, Kind.UNMERGED), Change(into), len(into.photos)
    merged = ticket.events.filter(kind=Kind.MERGED).latest("id").details
    for carried in merged["carried"]:
        if there := into.reporters.filter(pk=carried["reporter"]).first():
            there.messages.remove(*carried["messages"])
            there.photos.remove(*carried["photos"])
            if not there.messages.exists():  # otherwise they have a report of their own there
                there.delete()
    contacts, _kinds = into.contact_details.filter(pk__in=merged.get("carried_contacts", ())).delete()
    into.uploads.remove(*ticket.uploads.all())
    _take_back(into, into.events.filter(kind=Kind.ABSORBED, note=f"#{ticket.pk}").last())
    ticket.merged_into = None
    change.record(Kind.UNMERGED, actor, note=f"#{into.pk} {note}".strip())
    photos = len(into.photos) - photos
    loss.record(Kind.PARTED, actor, note=f"#{ticket.pk}", photos=photos, contacts=-contacts)
    return ticket


def _take_back(into: Ticket, absorbed: TicketEvent | None) -> None:
    """The words and the priority, as far as nobody has changed them since."""
    changes = absorbed.changes if absorbed else {}
    if "description" in changes:
        old, new = changes["description"]
        added, before = (new.removeprefix(old), "") if new.startswith(old) else (new, old)
        into.description = into.description.replace(added, before, 1)
    if "priority" in changes and into.priority == changes["priority"][1]:
        into.priority = changes["priority"][0]
