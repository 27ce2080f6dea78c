from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.decorators import action
from unfold.widgets import (
    UnfoldAdminCheckboxSelectMultipleWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextInputWidget,
)

from bots.models import Bot
from bots.roles.limits import visible_to
from tickets.admin.setup_warnings import setup_warnings
from tickets.models import DispatchSettings, IntakeSettings, Route
from tickets.models.categories import category_choices
from tickets.models.dispatch import every_day
from tickets.orders.alerts import send_test_alert
from tickets.site.settings import Site, builtin_reader

PRIORITIES = ("urgent", "high", "normal", "low")
TIMES = ("work_from", "work_until", "quiet_from", "quiet_until")
TIME_INPUT = forms.TimeInput(UnfoldAdminTextInputWidget().attrs | {"type": "time"}, format="%H:%M")


class DatesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).replace("，", " ").replace(",", " ").split()


class DispatchForm(forms.ModelForm[DispatchSettings]):
    work_days = forms.TypedMultipleChoiceField(
        label=_("Working days"),
        choices=[(number + 1, name) for number, name in WEEKDAYS.items()],
        coerce=int,
        initial=every_day,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )
    holidays = DatesField(
        label=_("Holidays"),
        help_text=_("Dates such as 2027-01-01, with commas."),
        required=False,
        widget=UnfoldAdminTextInputWidget,
    )

    class Meta:
        widgets = dict.fromkeys(TIMES, TIME_INPUT)


class RouteInline(TabularInline):
    model = Route
    extra = 0
    hide_title = True

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        reader = Site.of_bot(obj.bot).builtin if obj else builtin_reader(IntakeSettings())
        used = obj.routes.exclude(category="").values_list("category", flat=True) if obj else []
        choices = [("", _("Any")), *category_choices([*reader.categories, *used])]
        return super().get_formset(
            request, obj, widgets={"category": UnfoldAdminSelectWidget(choices=choices)}, **options
        )


@admin.register(DispatchSettings)
class DispatchSettingsAdmin(ModelAdmin):
    form = DispatchForm
    list_display = ["bot", "target", "automatic", "on_call", "staff_group"]
    list_select_related = ["bot", "target", "on_call", "staff_group"]
    autocomplete_fields = ["staff_group"]
    inlines = [RouteInline]
    actions_submit_line = ["save_and_test"]
    fieldsets = [
        (None, {"fields": ["bot"]}),
        (_("Orders"), {"fields": ["target", ("automatic", "hold_seconds")]}),
        (_("Staff and alerts"), {"fields": ["staff_group", ("on_call", "repeat_minutes")]}),
        (
            _("Quiet hours"),
            {"fields": [TIMES[2:]], "description": _("Notices to reporters wait until they end.")},
        ),
        (
            _("Working hours"),
            {
                "fields": ["work_days", TIMES[:2], "holidays"],
                "description": _("Without a start and an end, a working day counts whole."),
            },
        ),
        (
            _("Deadlines"),
            {
                "fields": [(f"{each}_respond", f"{each}_resolve") for each in PRIORITIES],
                "description": _("They count working hours only. What is urgent counts round the clock."),
            },
        ),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Targets belong to the whole site, so the owner of some bots cannot choose among them."""
        targets = [] if request.user.has_perm("tickets.view_ordertarget") else ["target", "on_call"]
        return ["bot", *targets] if obj else targets

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and self.has_change_permission(request):
            for warning in setup_warnings(visible_to(request.user, Bot.objects.all())):
                messages.warning(request, format_html('<a href="{}">{}</a>', warning.url, warning.text))
        response: HttpResponse = super().changelist_view(request, extra_context)
        return response

    @action(description=_("Save and send a test alert"), permissions=["change"])
    def save_and_test(self, request: HttpRequest, options: DispatchSettings) -> None:
        if options.on_call:
            send_test_alert(bot=options.bot)
            messages.info(
                request, _("A test alert is on its way. The list of alerts shows whether it arrived.")
            )
        else:
            messages.warning(request, _("Choose an on-call target first."))
