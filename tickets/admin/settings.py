from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminTextareaWidget

from tickets.models import ConversationSettings, IntakeSettings, SiteWord
from tickets.models.categories import category_choices
from tickets.site.settings import builtin_reader


class IntakeSettingsForm(forms.ModelForm[IntakeSettings]):
    placeless = forms.MultipleChoiceField(
        label=_("Categories that need no location"),
        help_text=IntakeSettings._meta.get_field("placeless").help_text,
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    class Meta:
        widgets = {
            name: UnfoldAdminTextareaWidget(attrs={"rows": 3})
            for name in ("safety_text_zh", "safety_text_en")
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if isinstance(placeless := self.fields.get("placeless"), forms.ChoiceField):
            known = builtin_reader(self.instance).categories
            placeless.choices = category_choices([*known, *self.instance.placeless])


class SiteWordInline(TabularInline):
    model = SiteWord
    extra = 0
    hide_title = True


@admin.register(IntakeSettings)
class IntakeSettingsAdmin(ModelAdmin):
    form = IntakeSettingsForm
    list_display = ["bot", "enabled", "preset", "provider", "duty_phone"]
    list_select_related = ["bot", "provider"]
    inlines = [SiteWordInline]
    fieldsets = [
        (None, {"fields": [("bot", "enabled"), ("preset", "provider"), "model_only_if_unsure"]}),
        (
            _("Emergencies"),
            {"fields": [("duty_phone", "emergency_number"), ("safety_text_zh", "safety_text_en")]},
        ),
        (_("Collecting"), {"fields": [("expire_minutes", "dedup_seconds"), "placeless"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["bot"] if obj else []


@admin.register(ConversationSettings)
class ConversationSettingsAdmin(ModelAdmin):
    list_display = ["conversation", "default_building", "enabled"]
    list_select_related = ["conversation"]
    fields = ["conversation", "default_building", "enabled"]
    autocomplete_fields = ["conversation"]
