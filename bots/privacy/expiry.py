"""What may go once it is old. `config.retention` takes it in batches."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_noop

from bots.attachments.files import delete_files
from bots.models import Attachment, Message, Reply

UNHANDLED = [Message.State.QUEUED, Message.State.PARKED]


def handled_messages(*, before: datetime) -> QuerySet[Message]:
    """Asked for the state that nearly all have, SQLite would read them all by its index."""
    return Message.objects.filter(received_at__lt=before).exclude(state__in=UNHANDLED)


def finished_replies(*, before: datetime) -> QuerySet[Reply]:
    return Reply.objects.filter(created_at__lt=before).exclude(
        state__in=[Reply.State.PENDING, Reply.State.SENDING]
    )


def stored_files(*, before: datetime) -> QuerySet[Attachment]:
    """Of handled messages. Ids rise with time, so no file after the last old message need be looked at."""
    old = handled_messages(before=before)
    last = Subquery(old.order_by("-received_at", "-id").values("pk")[:1])
    is_old = Exists(old.filter(pk=OuterRef("message")))
    return Attachment.objects.filter(is_old, state=Attachment.State.STORED, message__lte=last)


def discard_files(attachments: QuerySet[Attachment]) -> None:
    """The row stays, so that the message still shows that it had one."""
    for attachment in attachments.only("file", "thumbnail"):
        delete_files(attachment)
    attachments.update(
        state=Attachment.State.UNAVAILABLE,
        file="",
        thumbnail="",
        digest="",
        error=gettext_noop("it was deleted after its time"),
    )
