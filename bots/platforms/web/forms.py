"""What a visitor sends, checked and turned into an `Incoming`."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from bots.attachments.download import MAX_BYTES
from bots.inbox.incoming import MAX_PHOTOS, MAX_TEXT_LENGTH, Incoming, IncomingFile
from bots.models import Attachment, Conversation, Reply
from bots.platforms.web import visitors


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (value or "").replace("\0", "").replace("\r\n", "\n").strip()


class MessageForm(forms.Form):
    client_id = forms.RegexField(r"^[A-Za-z0-9-]{8,64}\Z")
    nickname = TextField(required=False)
    text = TextField(required=False)
    mentioned = forms.BooleanField(required=False)
    topic = TextField(required=False)
    quote = forms.RegexField(r"^[mr][0-9]{1,18}\Z", required=False)

    def __init__(self, data: Any, files: Any, *, room: Conversation) -> None:
        super().__init__(data)
        self.room, self.photos, self.voice = room, files.getlist("photos"), files.get("voice")

    def clean_nickname(self) -> str:
        nickname = visitors.visible(self.cleaned_data["nickname"][:1000])
        if not 0 < len(nickname) <= visitors.MAX_NICKNAME_LENGTH:
            raise ValidationError(
                _("Choose a nickname of up to %d characters.") % visitors.MAX_NICKNAME_LENGTH
            )
        if visitors.passes_for_desk(nickname, self.room.bot):
            raise ValidationError(_("That name belongs to the desk. Choose another nickname."))
        return nickname

    def clean_topic(self) -> str:
        key: str = self.cleaned_data["topic"]
        if key and not self.room.topics.filter(key=key).exists():
            raise ValidationError(_("That thread no longer exists."))
        return key

    def clean_quote(self) -> str:
        """From the page's id of an entry to the id by which the inbox knows it."""
        if not (quote := self.cleaned_data["quote"]):
            return ""
        sent = self.room.replies.filter(state=Reply.State.SENT)
        rows = self.room.messages.all() if quote[0] == "m" else sent
        return rows.filter(pk=quote[1:]).values_list("external_id", flat=True).first() or ""

    def clean(self) -> None:
        text = self.cleaned_data["text"]
        if len(text) > MAX_TEXT_LENGTH:
            raise ValidationError(_("A message may have %d characters.") % MAX_TEXT_LENGTH)
        if len(self.photos) > MAX_PHOTOS:
            raise ValidationError(_("A message may have %d photos.") % MAX_PHOTOS)
        if any(photo.size > MAX_BYTES for photo in self.photos):
            raise ValidationError(_("A photo may have %d MiB.") % (MAX_BYTES >> 20))
        if self.voice and self.voice.size > MAX_BYTES:
            raise ValidationError(_("A voice message may have %d MiB.") % (MAX_BYTES >> 20))
        if not (text or self.photos or self.voice):
            raise ValidationError(_("Write something, or add a photo."))

    def incoming(self, *, sender: str) -> Incoming:
        data = self.cleaned_data
        names = "|".join(re.escape(name) for name in (self.room.bot.name, self.room.bot.slug) if name)
        mention = re.compile(rf"(?<![A-Za-z0-9])[@＠](?:{names})(?![A-Za-z0-9_-])[\s,，:：]*", re.IGNORECASE)
        leading = mention.match(data["text"])
        files = [IncomingFile(data=photo.read()) for photo in self.photos]
        if self.voice:
            files.append(IncomingFile(data=self.voice.read(), kind=Attachment.Kind.VOICE))
        return Incoming(
            conversation=self.room.external_id,
            sender=sender,
            sender_name=data["nickname"],
            text=(leading and data["text"][leading.end() :]) or data["text"],
            files=files,
            # Under the sender's id, so that nobody can use up another's.
            message_id=f"{sender}:{data['client_id']}",
            mentioned=data["mentioned"] or bool(mention.search(data["text"])),
            topic=data["topic"],
            quoted_id=data["quote"],
        )
