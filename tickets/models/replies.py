from collections.abc import Iterable

from django.db import models

from bots.models import Message, Reply

from .tickets import Ticket


class ReplyLink(models.Model):
    """The one ticket that a reply is about, so that a quote of the reply leads back to it."""

    class Kind(models.TextChoices):
        CONFIRMATION = "confirmation"  # intake answers a report
        NOTICE = "notice"  # the reporters hear what became of it
        STAFF_MESSAGE = "staff_message"  # staff write to the reporters
        INTERNAL = "internal"  # for staff or the crew

    reply = models.OneToOneField(Reply, models.CASCADE, primary_key=True, related_name="ticket_link")
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="reply_links")
    kind = models.CharField(max_length=20, choices=Kind)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"#{self.ticket_id} {self.kind}"


class Retelling(models.Model):
    """The answer to a message repeats a ticket, and has no `ReplyLink` to say so. Erasure follows it."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="retellings")
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"#{self.ticket_id}"


def note_retelling(message: Message, ticket_ids: Iterable[int | None]) -> None:
    Retelling.objects.bulk_create(Retelling(message=message, ticket_id=each) for each in ticket_ids if each)


def link_reply(reply: Reply, ticket_id: int, kind: ReplyLink.Kind) -> None:
    """Give it what `say` has returned."""
    parts = [reply, *reply.later_parts]
    ReplyLink.objects.bulk_create(ReplyLink(reply=part, ticket_id=ticket_id, kind=kind) for part in parts)


def link_of(reply: Reply | None) -> ReplyLink | None:
    return getattr(reply, "ticket_link", None)


def parts_of(first: Reply) -> list[Reply]:
    """A text too long for the platform is several replies, which share their subject."""
    parts = Reply.objects.filter(conversation=first.conversation_id, pk__gte=first.pk, subject=first.subject)
    return list(parts.order_by("id"))
