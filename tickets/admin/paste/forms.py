import io
import re
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.attachments.download import MAX_BYTES, TOO_LARGE, Unavailable
from bots.attachments.formats import THUMBNAIL_PIXELS, as_picture
from bots.inbox.incoming import MAX_PHOTOS
from bots.models import Bot, Conversation
from bots.roles.limits import visible_to
from tickets.actions.front_desk import open_calls
from tickets.admin.review.forms import Lines
from tickets.imports.paste import groups
from tickets.imports.paste.messages import Pasted, paste

LONGEST_PASTE = 30_000
LONGEST_NAME = 60


class PhotosInput(forms.FileInput):
    allow_multiple_selected = True


class Photos(forms.Field):
    widget = PhotosInput(attrs={"accept": "image/*"})

    def to_python(self, value: "list[UploadedFile[bytes]] | None") -> list[bytes]:
        if len(files := value or []) > MAX_PHOTOS:
            raise forms.ValidationError(gettext("Add at most %d photos at a time.") % MAX_PHOTOS)
        return [self._checked(file) for file in files]

    def _checked(self, file: "UploadedFile[bytes]") -> bytes:
        data: bytes = file.read()
        try:
            if len(data) > MAX_BYTES:
                raise Unavailable(TOO_LARGE)
            as_picture(io.BytesIO(data), pixels=THUMBNAIL_PIXELS)
        except Unavailable as reason:
            text = gettext("“%(name)s” cannot be used: %(reason)s.")
            raise forms.ValidationError(text % {"name": file.name, "reason": gettext(str(reason))}) from None
        return data


class PasteForm(forms.Form):
    group = forms.ChoiceField(label=_("Where it was said"))
    title = forms.CharField(label=_("The group's name"), required=False, max_length=100)
    text = Lines(
        label=_("Copied messages, or a note"),
        required=False,
        max_length=LONGEST_PASTE,
        error_messages={
            "max_length": _("This has %(show_value)d characters. Paste at most %(limit_value)d at a time.")
        },
    )
    name = forms.CharField(label=_("Who said it"), required=False, max_length=LONGEST_NAME)
    phone = forms.CharField(label=_("Their phone"), required=False, max_length=30)
    photos = Photos(label=_("Photos"), required=False)
    staff = forms.CharField(label=_("Staff's nicknames in this group"), required=False, max_length=500)
    zone = forms.CharField(required=False, max_length=100, widget=forms.HiddenInput)

    def __init__(self, user: Any, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user
        self.bots = {str(bot.pk): bot for bot in visible_to(user, Bot.objects.filter(enabled=True))}
        self.fields["group"].choices = self._choices()  # type: ignore[attr-defined]
        # With a `maxlength`, the browser would cut the end off a long paste and say nothing.
        self.fields["text"].widget.attrs = {"rows": 7, "dir": "auto"}
        self.fields["name"].widget.attrs |= {"list": "known-names", "autocomplete": "off"}
        self.fields["phone"].widget.attrs |= {"inputmode": "tel", "autocomplete": "off"}

    def _choices(self) -> list[Any]:
        known = [each for each in groups.groups_of(self.user).order_by("title") if not groups.is_calls(each)]
        by_bot = []
        for bot in self.bots.values():
            own = [(str(each.pk), str(each)) for each in known if each.bot_id == bot.pk]
            own += [(f"new:{bot.pk}", gettext("A new group…")), (f"calls:{bot.pk}", gettext("A phone call"))]
            by_bot.append((str(bot), own))
        return by_bot[0][1] if len(by_bot) == 1 else by_bot

    @staticmethod
    def choice_of(group: Conversation) -> str:
        return f"calls:{group.bot_id}" if groups.is_calls(group) else str(group.pk)

    def clean_staff(self) -> list[str]:
        names = [" ".join(name.split()) for name in re.split("[,，、;；]", self.cleaned_data["staff"])]
        if any(len(name) > LONGEST_NAME for name in names):
            raise forms.ValidationError(gettext("Separate the nicknames with commas."))
        return list(filter(None, names))

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("group", "").startswith("new:") and typed.get("title") == "":
            self.add_error("title", gettext("Name the group, so that you can choose it next time."))
        if not self.errors and not (typed["text"] or typed["photos"] or typed["staff"]):
            self.add_error("text", gettext("Paste or type something first."))

    @transaction.atomic
    def save(self) -> tuple[Conversation, Pasted]:
        """It raises `Refused`, and then not even the new group is kept."""
        typed, group = self.cleaned_data, self._group()
        groups.mark_as_staff(group=group, names=typed["staff"])
        said = {name: typed[name] for name in ("text", "phone", "photos")}
        return group, paste(group=group, name=" ".join(typed["name"].split()), now=self._now(), **said)

    def _group(self) -> Conversation:
        match self.cleaned_data["group"].partition(":"):
            case "new", _colon, bot:
                return groups.open_group(bot=self.bots[bot], title=self.cleaned_data["title"])
            case "calls", _colon, bot:
                return open_calls(bot=self.bots[bot])
        return groups.groups_of(self.user).get(pk=self.cleaned_data["group"])

    def _now(self) -> datetime:
        """Copied times are those of staff's own device, whatever the server's zone."""
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return timezone.localtime(timezone=ZoneInfo(self.cleaned_data["zone"]))
        return timezone.localtime()
