"""An attachment's files in the storage: the one that came, and a photo's thumbnail."""

import secrets
import threading

from django.core.files.base import ContentFile
from django.db.models.fields.files import FieldFile

from bots.attachments.formats import THUMBNAIL_PIXELS, Content, as_picture
from bots.models import Attachment

_making_a_thumbnail = threading.Lock()


def write(file: FieldFile, content: Content) -> None:
    """Under a random name. The row is left to the caller."""
    name = f"{secrets.token_hex(16)}.{content.extension}"
    try:
        file.save(name, ContentFile(content.data), save=False)
    except OSError:
        file.storage.delete(file.field.generate_filename(file.instance, name))  # what was written of it
        raise


def delete_files(attachment: Attachment) -> None:
    attachment.file.delete(save=False)
    attachment.thumbnail.delete(save=False)


def add_thumbnail(photo: Attachment) -> None:
    """For a photo that was stored without one. Does nothing while another request's thread is at it."""
    if not _making_a_thumbnail.acquire(blocking=False):
        return
    try:
        with photo.file.storage.open(photo.file.name or "") as file:
            write(photo.thumbnail, as_picture(file, pixels=THUMBNAIL_PIXELS))
        lacking = Attachment.objects.filter(pk=photo.pk, state=Attachment.State.STORED, thumbnail="")
        if not lacking.update(thumbnail=photo.thumbnail.name):  # another was faster, or it was erased
            photo.thumbnail.delete(save=False)
    finally:
        _making_a_thumbnail.release()
