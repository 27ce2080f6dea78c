"""What may go once it is old. `config.retention` takes it in batches."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from bots.models import Attachment, Message, Reply


def handled_messages(*, before: datetime) -> QuerySet[Message]:
    return Message.objects.filter(state=Message.State.HANDLED, received_at__lt=before)


def finished_replies(*, before: datetime) -> QuerySet[Reply]:
    return Reply.objects.filter(created_at__lt=before).exclude(
        state__in=[Reply.State.PENDING, Reply.State.SENDING]
    )


def stored_files(*, of: QuerySet[Message]) -> QuerySet[Attachment]:
    return Attachment.objects.filter(state=Attachment.State.STORED, message__in=of)


def discard_files(attachments: QuerySet[Attachment]) -> None:
    """The row stays, so that the message still shows that it had one."""
    for attachment in attachments.only("file"):
        attachment.file.delete(save=False)
    attachments.update(
        state=Attachment.State.UNAVAILABLE,
        file="",
        digest="",
        error=gettext_noop("it was deleted after its time"),
    )
