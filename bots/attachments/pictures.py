import io
from dataclasses import dataclass

from agents.pictures import PictureError
from bots.attachments import links
from bots.attachments.errors import Unavailable
from bots.attachments.formats import as_picture
from bots.attachments.storage import original_bytes
from bots.models import Attachment
from common.deadlines import release_connection


@dataclass
class AttachmentPicture:
    """A photo from a chat, as an `agents.pictures.Picture`."""

    attachment: Attachment

    @property
    def name(self) -> str:
        return f"photo-{self.attachment.pk}"

    @property
    def content_type(self) -> str:
        return self.attachment.content_type or "image/jpeg"

    def read(self, *, timeout: float) -> bytes:
        attachment = self._current()
        if attachment.state == Attachment.State.STORED:
            with attachment.file.storage.open(attachment.file.name or "") as file:
                return bytes(file.read())
        bot = attachment.message.conversation.bot
        release_connection()
        try:
            content = as_picture(io.BytesIO(original_bytes(attachment, bot=bot, seconds=timeout)))
        except Unavailable as reason:
            raise PictureError(str(reason)) from None
        attachment.content_type = content.content_type
        return content.data

    def signed_url(self) -> str:
        if self._current().state != Attachment.State.STORED:
            raise PictureError("it has no link; ask for base64")
        return links.signed_url(self.attachment)

    def _current(self) -> Attachment:
        if self.attachment.state == Attachment.State.PENDING:
            rows = Attachment.objects.select_related("message__conversation__bot")
            if (fresh := rows.filter(pk=self.attachment.pk).first()) is None:
                raise PictureError("it was deleted")
            self.attachment = fresh
        if self.attachment.state == Attachment.State.UNAVAILABLE:
            raise PictureError(self.attachment.error)
        return self.attachment
