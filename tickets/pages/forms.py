from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tickets.actions import holds
from tickets.actions.notes import LONGEST_NOTE
from tickets.models.contacts import DETAIL_LENGTH
from tickets.models.tickets import REASON_LENGTH

PHOTOS_AT_ONCE = 10
FEWEST_DIGITS = 3  # an extension
DAY_INPUT = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class Photos(forms.Field):
    widget = SeveralFiles(attrs={"accept": "image/*"})

    def to_python(self, files: Any) -> list[bytes]:
        if len(files or ()) > PHOTOS_AT_ONCE:
            raise ValidationError(
                gettext("Send at most %(count)d photos at a time.") % {"count": PHOTOS_AT_ONCE}
            )
        return [each.read() for each in files or ()]


def validate_phone(text: str) -> None:
    if sum(map(str.isdecimal, text)) < FEWEST_DIGITS:
        raise ValidationError(gettext("This does not look like a phone number."))


def lines(label: Any, max_length: int) -> forms.CharField:
    return forms.CharField(
        label=label, required=False, max_length=max_length, widget=forms.Textarea({"rows": 2})
    )


class DetailsForm(forms.Form):
    phone = forms.CharField(
        label=_("Your phone number"),
        required=False,
        max_length=60,
        validators=[validate_phone],
        widget=forms.TelInput,
    )
    access = lines(_("How to get in"), DETAIL_LENGTH)
    times = forms.CharField(label=_("Times that suit"), required=False, max_length=DETAIL_LENGTH)
    photos = Photos(label=_("More photos"), required=False)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise ValidationError(gettext("Fill in at least one of these."))


class BrokenForm(forms.Form):
    comment = lines(_("What is still wrong?"), 500)


class RatingForm(forms.Form):
    rating = forms.TypedChoiceField(
        choices=[(each, each) for each in range(1, 6)],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose from 1 to 5.")},
    )
    comment = lines(_("Anything to add?"), 500)


class JobForm(forms.Form):
    """The whole page, so that a button never drops what was typed beside another."""

    name = forms.CharField(label=_("Your name"), required=False, max_length=60)
    reason = forms.CharField(label=_("What is it waiting for?"), required=False, max_length=REASON_LENGTH)
    until = forms.DateField(label=_("Until"), required=False, initial=holds.usual_day, widget=DAY_INPUT)
    note = lines(_("Note for the office"), LONGEST_NOTE)
    photos = Photos(label=_("Photo of the work"), required=False)
