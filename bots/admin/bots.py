from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextareaWidget

from agents.secret_forms import HidesSecrets, SecretJSONField, SecretsForm
from bots.admin.buttons import ButtonAdmin
from bots.models import Bot


class LinesField(forms.CharField):
    """A list of strings, one a line."""

    widget = UnfoldAdminTextareaWidget({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        lines = (line.strip() for line in (value or "").splitlines())
        return list(dict.fromkeys(filter(None, lines)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool((initial or []) != self.to_python(data))


class BotForm(SecretsForm):
    credentials = SecretJSONField(
        label=_("Credentials"),
        help_text=_(
            'What the platform gave you, such as {"app_id": "…", "app_secret": "…"}. '
            "The web chat and the REST API need none."
        ),
    )
    staff = LinesField(
        label=_("Staff"),
        required=False,
        help_text=_("Their sender ids, one a line. Or find them under Members and press “Make staff”."),
    )


@admin.register(Bot)
class BotAdmin(HidesSecrets, ButtonAdmin):
    form = BotForm
    list_display = ["__str__", "slug", "platform", "agent", "enabled", "conversation_count"]
    list_select_related = ["agent"]
    search_fields = ["slug", "name"]
    inlines: list[Any] = []  # the apps above append those of their own per-bot settings
    fieldsets = [
        (None, {"fields": ["name", "slug", "platform", "credentials", "enabled"]}),
        (
            _("In its groups"),
            {
                "classes": ["tab"],
                "fields": [
                    "language",
                    "staff",
                    "new_conversations",
                    "settle_seconds",
                    "reply_mode",
                    "topic_idle_minutes",
                ],
            },
        ),
        (
            _("Chat"),
            {
                "classes": ["tab"],
                "fields": [
                    "agent",
                    "message_handler_type",
                    "max_replies",
                    "staff_quiet_seconds",
                    "stale_seconds",
                ],
            },
        ),
        (
            _("Energy"),
            {
                "classes": ["tab"],
                "fields": ["energy_max", "energy_cost", "energy_recovery_rate", "energy_recovery_interval"],
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bot]:
        bots: QuerySet[Bot] = super().get_queryset(request)
        return bots.annotate(conversation_count=Count("conversations")).order_by("slug")

    def get_readonly_fields(self, request: HttpRequest, obj: Bot | None = None) -> list[str]:
        return ["slug"] if obj else []

    @display(description=_("conversations"), ordering="conversation_count")
    def conversation_count(self, bot: Any) -> str:
        url = reverse("admin:bots_conversation_changelist", query={"bot__id__exact": bot.pk})
        return format_html('<a class="gd-link" href="{}">{}</a>', url, bot.conversation_count)
