from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.bot_forms import credentials_of, form_with_credentials
from bots.admin.buttons import ButtonAdmin, badge, copyable
from bots.models import Bot
from bots.platforms.base import platform_of
from bots.platforms.connections.health import State, health_of

COLOURS = {
    State.CONNECTED: "success",
    State.READY: "success",
    State.DOWN: "danger",
    State.INCOMPLETE: "warning",
}


@admin.register(Bot)
class BotAdmin(ButtonAdmin):
    list_display = ["__str__", "slug", "platform", "health", "agent", "enabled", "conversation_count"]
    list_select_related = ["agent", "connection"]
    search_fields = ["slug", "name"]
    inlines: list[Any] = []  # the apps above append those of their own per-bot settings
    fieldsets = [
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
        return ["slug", "health_in_full", "address"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Bot | None = None) -> list[Any]:
        fields = ["name", "slug", "platform"]
        if obj is None or self.has_change_permission(request, obj):
            fields += self.conditional_fields
        if obj and platform_of(obj).inbound_path:
            fields.append("address")
        fields += ["health_in_full", "enabled"] if obj else ["enabled"]
        return [(None, {"fields": fields}), *self.fieldsets]

    def get_form(self, request: HttpRequest, obj: Bot | None = None, **options: Any) -> Any:
        return super().get_form(request, obj, form=form_with_credentials(), **options)

    @property
    def conditional_fields(self) -> dict[str, str]:
        """The page shows only the chosen platform's credentials."""
        return {
            name: f"platform == '{each}'"
            for each in settings.PLATFORMS
            for name, _field in credentials_of(each)
        }

    @display(description=_("connection"))
    def health(self, bot: Bot) -> str:
        state = health_of(bot).state
        return badge(state.label, COLOURS.get(state))

    @display(description=_("connection"))
    def health_in_full(self, bot: Bot) -> str:
        return format_html("{} {}", self.health(bot), health_of(bot).error)

    @display(description=_("address to give the platform"))
    def address(self, bot: Bot) -> str:
        path = platform_of(bot).inbound_path
        site = (
            settings.PUBLIC_URL.replace("http", "ws", 1) if path.startswith("/ws/") else settings.PUBLIC_URL
        )
        return copyable(site + path)

    @display(description=_("conversations"), ordering="conversation_count")
    def conversation_count(self, bot: Any) -> str:
        url = reverse("admin:bots_conversation_changelist", query={"bot__id__exact": bot.pk})
        return format_html('<a class="gd-link" href="{}">{}</a>', url, bot.conversation_count)
