"""Turns pending attachments into stored or unavailable ones."""

import hashlib
import logging
import re
import secrets
from concurrent.futures import ThreadPoolExecutor, as_completed
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db import connections, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from bots import live
from bots.attachments import files
from bots.attachments.download import MAX_BYTES, TOO_LARGE, Unavailable
from bots.attachments.formats import as_picture_and_thumbnail, as_voice
from bots.attachments.network import time_limit
from bots.carriers import carrier_of
from bots.models import Attachment, Bot, Message
from common import disk
from common.deadlines import Deadline, release_connection
from common.text import storable

logger = logging.getLogger(__name__)

AT_ONCE = 20
TURN_SECONDS = 60
WAITING_IN_MEMORY = 256 * 1024  # bytes
LINK = re.compile(r"\S+://\S+")


def store_pending(messages: list[Message]) -> bool:
    """For messages of one conversation. Safe to repeat, and a file that cannot be had raises nothing.

    False while the disk has no room for one.
    """
    pending = list(Attachment.objects.filter(message__in=messages, state=Attachment.State.PENDING))
    if not pending:
        return True
    conversation, deadline = messages[0].conversation, Deadline(TURN_SECONDS)
    bot = conversation.bot
    release_connection()
    with ThreadPoolExecutor(AT_ONCE, "attachment") as threads:
        for work in as_completed([threads.submit(_settle, each, bot, deadline) for each in pending]):
            if (attachment := work.result()).state != Attachment.State.PENDING:
                _record(attachment)
            release_connection()
    live.conversation_changed(conversation.pk, photos=sorted({each.message_id for each in pending}))
    return all(each.state != Attachment.State.PENDING for each in pending)


def original_bytes(attachment: Attachment, *, bot: Bot, seconds: float) -> bytes:
    """Of a pending attachment. Raises `Unavailable`."""
    if attachment.upload is not None:
        data = bytes(attachment.upload)
    elif attachment.source:
        with time_limit(seconds):
            data = carrier_of(bot).download(attachment)
    else:
        raise Unavailable(gettext_noop("the platform did not hand it over"))
    if len(data) > MAX_BYTES:
        raise Unavailable(TOO_LARGE)
    return data


def _settle(attachment: Attachment, bot: Bot, deadline: Deadline) -> Attachment:
    """Fetch, check and write the file. The row is left to the caller's thread."""
    try:
        _write_file(attachment, bot, deadline)
    except Unavailable as reason:
        _give_up(attachment, str(reason))
    except Exception as error:
        if disk.is_full(error):
            logger.error("attachment %s waits for room on the disk", attachment.pk)
        else:
            # No traceback: the error's text may quote a link with a token.
            logger.error("attachment %s could not be stored: %s", attachment.pk, type(error).__name__)
            _give_up(attachment, gettext_noop("it could not be stored"))
    finally:
        connections.close_all()  # a platform may have opened one in this thread
    return attachment


def _write_file(attachment: Attachment, bot: Bot, deadline: Deadline) -> None:
    if attachment.kind == Attachment.Kind.OTHER:
        raise Unavailable(gettext_noop("only photos and voice messages are kept"))
    with SpooledTemporaryFile(WAITING_IN_MEMORY) as original:  # photos queue for the decoder
        original.write(original_bytes(attachment, bot=bot, seconds=deadline.remaining))
        original.seek(0)
        attachment.upload, attachment.digest = None, hashlib.file_digest(original, "sha256").hexdigest()
        original.seek(0)
        if attachment.kind == Attachment.Kind.VOICE:
            content = as_voice(original.read())
        else:
            content, thumbnail = as_picture_and_thumbnail(original)
            files.write(attachment.thumbnail, thumbnail)
    try:
        files.write(attachment.file, content)
    except Exception:
        attachment.thumbnail.delete(save=False)
        raise
    attachment.state, attachment.content_type = Attachment.State.STORED, content.content_type


def _give_up(attachment: Attachment, reason: str) -> None:
    attachment.state = Attachment.State.UNAVAILABLE
    attachment.error = storable(LINK.sub("…", reason))[:255]
    # With neither bytes nor a source, nothing says that it is the same as another.
    identity = attachment.upload or (attachment.source or secrets.token_hex()).encode()
    attachment.digest = attachment.digest or hashlib.sha256(identity).hexdigest()


def _record(attachment: Attachment) -> None:
    ours = Attachment.objects.filter(pk=attachment.pk, state=Attachment.State.PENDING).update(
        state=attachment.state,
        file=attachment.file.name or "",
        thumbnail=attachment.thumbnail.name or "",
        content_type=attachment.content_type,
        digest=attachment.digest,
        error=attachment.error,
        upload=None,
        source=None,
    )
    if not ours:  # another worker was faster, or the message was erased meanwhile
        files.delete_files(attachment)


@receiver(post_delete, sender=Attachment)
def _delete_file(instance: Attachment, **_: Any) -> None:
    if instance.file:
        transaction.on_commit(lambda: files.delete_files(instance), robust=True)
