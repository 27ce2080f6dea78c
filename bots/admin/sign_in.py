from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action

from agents.admin.connections import ConnectionForm
from bots.admin.buttons import copyable
from bots.admin.single_row import SingleRowAdmin
from bots.models import SignInSettings
from bots.roles import oidc
from common.admin import link_to
from common.errors import Refused
from common.secret_forms import SecretField


class SignInForm(ConnectionForm):
    address_field, secret_field = "oidc_issuer", "oidc_client_secret"
    oidc_client_secret = SecretField(
        label=_("Client secret"), help_text=_("Stored encrypted, and never shown again.")
    )


@admin.register(SignInSettings)
class SignInSettingsAdmin(SingleRowAdmin):
    form = SignInForm
    readonly_fields = ["redirect_address", "own_step_first"]
    actions_submit_line = ["save_and_test"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """An owner who required it before having it would be signed out by their own Save."""
        switch = "require_two_steps" if hasattr(request.user, "second_step") else "own_step_first"
        provider = ["redirect_address", "oidc_issuer", "oidc_client_id", "oidc_client_secret", "oidc_name"]
        about = _(
            "Staff may also sign in at an OpenID Connect provider. It opens the account that has their "
            "email address, and makes no new ones."
        )
        return [
            (_("Two-step sign-in"), {"fields": [switch]}),
            (_("Single sign-on"), {"fields": provider, "description": about}),
        ]

    @admin.display(description=_("require two-step sign-in"))
    def own_step_first(self, options: SignInSettings) -> str:
        link = link_to(reverse("admin:own_sign_in"), _("How you sign in"))
        return format_html("{} {}", _("Set it up for yourself first:"), link)

    @admin.display(description=_("redirect address to give the provider"))
    def redirect_address(self, options: SignInSettings) -> str:
        return copyable(oidc.callback_url())

    @action(description=_("Save and test connection"), permissions=["change"])
    def save_and_test(self, request: HttpRequest, options: SignInSettings) -> None:
        transaction.on_commit(lambda: _test(request))


def _test(request: HttpRequest) -> None:
    try:
        oidc.check_provider()
        messages.success(request, _("The provider answers. Its client id and secret are tried at a sign-in."))
    except Refused as reason:
        messages.error(request, str(reason))
