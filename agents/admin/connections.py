"""Providers and MCP servers: the things with secrets and a connection to test."""

import shlex
from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import action

from agents.client import ModelError, check_provider
from agents.models import DailyUsage, McpServer, Provider, Quirk
from common.deadlines import release_connection
from common.secret_forms import HidesSecrets, SecretField, SecretJSONField, SecretsForm

from .display import JsonField, money


class ConnectionForm(SecretsForm):
    address_field: str
    secret_field: str

    def clean(self) -> None:
        """Else whoever may edit the address could read the secret at a server of their own."""
        super().clean()
        kept = self[self.secret_field].field.stored and self.secret_field not in self.changed_data  # type: ignore[attr-defined]
        old, new = self.initial.get(self.address_field), self.cleaned_data.get(self.address_field)
        if kept and new and _host(old or "") != _host(new):
            self.add_error(self.secret_field, _("The address names another host, so enter this again."))


def _host(address: str) -> str | None:
    try:
        return urlsplit(address).hostname
    except ValueError:
        return None


class ProviderForm(ConnectionForm):
    address_field, secret_field = "base_url", "api_key"
    api_key = SecretField(label=_("API key"), help_text=_("Stored encrypted, and never shown again."))

    class Meta:
        field_classes = {"extra_body": JsonField}


class McpServerForm(ConnectionForm):
    address_field, secret_field = "url", "headers"
    headers = SecretJSONField(
        label=_("Headers"),
        help_text=_('Such as {"Authorization": "Bearer abc"}. Stored encrypted, and never shown again.'),
    )

    class Meta:
        field_classes = {"allowed_tools": JsonField}


class StdioServerForm(SecretsForm):
    class Meta:
        field_classes = {"allowed_tools": JsonField}


class ConnectionAdmin(HidesSecrets, ModelAdmin):
    search_fields = ["name"]
    actions = ["test_connection"]
    actions_submit_line = ["save_and_test"]

    def probe(self, instance: Any) -> tuple[int, str]:
        """How well it works, as a message's level, and what it said."""
        raise NotImplementedError

    def report(self, request: HttpRequest, instance: Any) -> None:
        level, detail = self.probe(instance)
        text = {
            messages.SUCCESS: _("%(name)s works. %(detail)s"),
            messages.WARNING: _("%(name)s works in part. %(detail)s"),
            messages.ERROR: _("%(name)s does not work. %(detail)s"),
        }[level]
        self.message_user(request, text % {"name": instance, "detail": detail}, level)

    @admin.action(description=_("Test connection"), permissions=["change"])
    def test_connection(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for instance in queryset:
            self.report(request, instance)

    @action(description=_("Save and test connection"), permissions=["change"])
    def save_and_test(self, request: HttpRequest, instance: Any) -> None:
        transaction.on_commit(lambda: self.report(request, instance))


@admin.register(Provider)
class ProviderAdmin(ConnectionAdmin):
    form = ProviderForm
    list_display = ["name", "model", "vision", "fallback", "tokens_today", "cost_today"]
    list_select_related = ["fallback"]
    readonly_fields = ["needs"]
    fieldsets = [
        (None, {"fields": ["name", "base_url", "model", "api_key", "vision", "context_tokens"]}),
        (_("When it fails"), {"fields": ["timeout_seconds", "retries", "fallback"]}),
        (
            _("Prices and caps"),
            {
                "fields": [
                    ("input_price", "cached_input_price", "output_price"),
                    ("daily_token_cap", "daily_cost_cap"),
                ]
            },
        ),
        (_("Requests"), {"fields": [("max_output_tokens", "output_cap_name"), "extra_body", "needs"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> Any:
        today = DailyUsage.objects.filter(provider=OuterRef("pk"), day=timezone.localdate())
        spent = {name: Subquery(today.values(name)) for name in ("tokens", "cost")}
        return super().get_queryset(request).annotate(**spent)

    @admin.display(description=_("tokens today"))
    def tokens_today(self, provider: Any) -> str:
        cap = "" if provider.daily_token_cap is None else f" / {provider.daily_token_cap:,}"
        return f"{provider.tokens or 0:,}{cap}"

    @admin.display(description=_("cost today"))
    def cost_today(self, provider: Any) -> str:
        cap = "" if provider.daily_cost_cap is None else f" / {money(provider.daily_cost_cap)}"
        return f"{money(provider.cost or 0)}{cap}"

    @admin.display(description=_("learnt from its refusals"))
    def needs(self, provider: Provider) -> str:
        return "; ".join(str(quirk.label) for quirk in Quirk if quirk in provider.quirks) or "-"

    def probe(self, instance: Provider) -> tuple[int, str]:
        try:
            checked = check_provider(instance)
        except ModelError as error:
            return messages.ERROR, str(error)
        if checked.doubts:
            return messages.WARNING, " ".join(checked.doubts)
        said = {"answer": checked.answer[:100], "passed": ", ".join(checked.passed)}
        if not checked.answer:
            return messages.SUCCESS, _("Tested: %(passed)s") % said
        return messages.SUCCESS, _("It answered: %(answer)s (also tested: %(passed)s)") % said


@admin.register(McpServer)
class McpServerAdmin(ConnectionAdmin):
    form = McpServerForm
    list_display = ["name", "reached_by", "enabled"]
    readonly_fields = ["program"]

    def get_fields(self, request: HttpRequest, obj: McpServer | None = None) -> list[str]:
        transport = ["program"] if obj and obj.command else ["url", "headers"]
        return ["name", "enabled", *transport, "allowed_tools", "timeout_seconds"]

    def get_form(self, request: HttpRequest, obj: McpServer | None = None, **options: Any) -> Any:
        if obj and obj.command:
            options["form"] = StdioServerForm
        return super().get_form(request, obj, **options)

    @admin.display(description=_("command (set in the site file)"))
    def program(self, server: McpServer) -> str:
        """Without its arguments, which may hold a secret."""
        return shlex.quote(server.command[0]) + (" …" if server.command[1:] else "")

    @admin.display(description=_("address or command"))
    def reached_by(self, server: McpServer) -> str:
        return self.program(server) if server.command else server.url.partition("?")[0]

    def probe(self, instance: McpServer) -> tuple[int, str]:
        from agents.mcp_connections import McpFailure, check_server

        release_connection()
        try:
            names = check_server(instance)
        except McpFailure as error:
            return messages.ERROR, str(error)
        return messages.SUCCESS, _("Its tools: %(names)s") % {"names": ", ".join(names)}
