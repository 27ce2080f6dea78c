from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.bot_forms import credentials_of, form_with_credentials
from bots.admin.buttons import ButtonAdmin, badge, button, copyable
from bots.models import Bot, Conversation, Message
from bots.platforms.base import platform_of
from bots.platforms.health import State, health_of, reconnect
from common.admin import link_to, list_url

STATUS_FIELDS = ["health_in_full", "last_message", "last_error", "abilities", "reconnecting"]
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
                    "transcriber",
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
        return ["slug", "address", *STATUS_FIELDS] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Bot | None = None) -> list[Any]:
        fields = ["name", "slug", "platform"]
        if obj is None or self.has_change_permission(request, obj):
            fields += self.conditional_fields
        if obj and platform_of(obj).inbound_path:
            fields.append("address")
        if obj:
            fields += ["health_in_full", "last_message"]
            fields += ["last_error"] if health_of(obj).error else []
            fields += ["abilities"] if platform_of(obj).credential_fields else []
            if platform_of(obj).keeps_connection and self.has_change_permission(request, obj):
                fields.append("reconnecting")
        fields.append("enabled")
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
        health, missing = health_of(bot), platform_of(bot).missing_credentials
        detail = _("since %s") % _moment(health.since) if health.since else ""
        if health.state == State.INCOMPLETE:
            detail = ", ".join(str(credential.label) for credential in missing)
        return format_html('<div class="gd-row">{} {}</div>', self.health(bot), detail)

    @display(description=_("last message"))
    def last_message(self, bot: Bot) -> str:
        heard = bot.conversations.filter(Exists(Message.objects.filter(conversation=OuterRef("pk"))))
        latest = heard.order_by("last_message_at").last()
        if latest is None:
            return str(_("None yet"))
        url = reverse("admin:bots_conversation_change", args=[latest.pk])
        return format_html("{} · {}", _moment(latest.last_message_at), link_to(url, latest))

    @display(description=_("last error"))
    def last_error(self, bot: Bot) -> str:
        health = health_of(bot)
        return f"{_moment(health.error_at)} · {health.error}" if health.error_at else health.error

    @display(description=_("on this platform"))
    def abilities(self, bot: Bot) -> str:
        platform = platform_of(bot)
        if not platform.joins_groups:
            return str(_("It joins no groups. People write to it one to one, from a link or a QR poster."))
        hearing = (
            _("It can hear every message in a group.")
            if platform.sees_all_messages
            else _("In a group it hears only messages that @ it.")
        )
        topics = _("A topic is a thread.") if platform.has_threads else _("A topic is a chain of replies.")
        return f"{hearing} {topics}"

    @display(description=_("start afresh"))
    def reconnecting(self, bot: Bot) -> str:
        return self.show_button("reconnect", bot)

    @button(_("Reconnect"))
    def reconnect(self, bot: Bot) -> str:
        reconnect(bot=bot)
        return str(_("It will connect again in a few seconds."))

    @display(description=_("address to give the platform"))
    def address(self, bot: Bot) -> str:
        path = platform_of(bot).inbound_path
        site = (
            settings.PUBLIC_URL.replace("http", "ws", 1) if path.startswith("/ws/") else settings.PUBLIC_URL
        )
        return copyable(site + path)

    @display(description=_("conversations"), ordering="conversation_count")
    def conversation_count(self, bot: Any) -> str:
        return link_to(list_url(Conversation, bot__id__exact=bot.pk), bot.conversation_count)


def _moment(at: datetime) -> str:
    return date_format(timezone.localtime(at), "DATETIME_FORMAT")
