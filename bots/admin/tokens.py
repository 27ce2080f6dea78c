from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.buttons import ButtonAdmin, button, copyable
from bots.models import ApiToken
from bots.tokens import issue_token, revoke_token
from common.admin import admin_page


@admin.register(ApiToken)
class ApiTokenAdmin(ButtonAdmin):
    list_display = ["name", "hint", "bot", "works", "last_used_at", "created_at", "withdraw"]
    list_select_related = ["bot"]
    ordering = ["-id"]
    fields = ["name", "hint", "bot", "created_at", "last_used_at", "revoked_at", "withdraw"]
    add_fieldsets = [(None, {"fields": ["name", "bot"]})]
    button_fields = ["withdraw"]

    def get_readonly_fields(self, request: HttpRequest, obj: ApiToken | None = None) -> list[str]:
        return self.fields[1:] if obj else []

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            token, obj.secret = issue_token(name=obj.name, bot=obj.bot)
            obj.pk = token.pk

    def response_add(self, request: HttpRequest, obj: Any, *args: Any) -> HttpResponse:
        """A page of its own: a flash message would put the secret into a cookie or the session."""
        context = {
            "title": gettext("New API token"),
            "opts": self.opts,
            "media": self.media,
            "token": obj,
            "secret": copyable(obj.secret),
        }
        return admin_page(request, "bots/admin/token_issued.html", context)

    @display(description=_("works"), boolean=True)
    def works(self, token: ApiToken) -> bool:
        return token.revoked_at is None

    @display(description=_("action"))
    def withdraw(self, token: ApiToken) -> str:
        return "" if token.revoked_at else self.show_button("revoke", token)

    @button(_("Revoke"), confirm=_("Whatever uses this token will stop working. Go on?"))
    def revoke(self, token: ApiToken) -> str:
        revoke_token(token=token)
        return gettext("The token is revoked.")
