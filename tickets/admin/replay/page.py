"""The admin's page. It only shows the form: the file and the result travel by `socket.py`."""

import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext_lazy as _

from bots.models import Bot
from bots.roles.limits import may, visible_to
from common.admin import admin_page
from tickets.imports.transcripts.dates import Order
from tickets.models import Ticket

MOST_UPLOAD_BYTES = 2**30  # a phone's zip may be mostly photos


def may_replay(user: Any) -> bool:
    return may(user, "change", Ticket)


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted({*zoneinfo.available_timezones(), settings.TIME_ZONE})]


class ReplayForm(forms.Form):
    bot = forms.ModelChoiceField(
        Bot.objects.none(),
        label=_("Use the settings of"),
        empty_label=_("No bot: the defaults"),
        required=False,
    )
    staff = forms.CharField(
        label=_("Staff in the chat"),
        help_text=_("Names as the chat shows them, with commas between. What they write makes no tickets."),
        max_length=2000,
        required=False,
    )
    date_order = forms.ChoiceField(
        label=_("Order of dates"),
        choices=[
            ("", _("As the file shows")),
            (Order.DMY.value, _("Day/month/year")),
            (Order.MDY.value, _("Month/day/year")),
            (Order.YMD.value, _("Year/month/day")),
        ],
        required=False,
    )
    time_zone = forms.ChoiceField(label=_("The file's time zone"), choices=_zones)
    size = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    language = forms.ChoiceField(choices=settings.LANGUAGES, widget=forms.HiddenInput)

    def __init__(self, *args: Any, user: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        bots = visible_to(user, Bot.objects.order_by("id"))
        self.fields["bot"].queryset = bots  # type: ignore[attr-defined]
        self.initial.update({"bot": bots.first(), "time_zone": settings.TIME_ZONE})

    def clean_bot(self) -> int | None:
        bot: Bot | None = self.cleaned_data["bot"]
        return bot.pk if bot else None

    def clean_staff(self) -> list[str]:
        names = self.cleaned_data["staff"].replace("，", ",").replace("、", ",").split(",")
        return [name.strip() for name in names if name.strip()]

    def clean_size(self) -> int:
        size: int = self.cleaned_data["size"]
        if size > MOST_UPLOAD_BYTES:
            problem = _("The file is larger than %(size)s. Export the chat without its media.")
            raise forms.ValidationError(problem, params={"size": filesizeformat(MOST_UPLOAD_BYTES)})
        return size


def replay_page(request: HttpRequest) -> HttpResponse:
    if not may_replay(request.user):
        raise PermissionDenied
    form = ReplayForm(user=request.user, initial={"language": request.LANGUAGE_CODE})
    context = {"title": _("Replay a chat"), "form": form}
    return admin_page(request, "tickets/replay/page.html", context)
