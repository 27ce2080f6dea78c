from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from bots.admin.bots import BotAdmin
from bots.models import Bot
from common.admin import admin_page
from common.errors import Refused
from tickets.admin.first_run import trials

admin.site.unregister(Bot)


@admin.register(Bot)
class BotWithTicketsAdmin(BotAdmin):
    """Django's own page would blame the owner's permissions for the tickets that a bot has."""

    actions = None

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if (bot := self.get_object(request, object_id)) is None:
            return redirect("admin:bots_bot_changelist")
        if request.method == "POST":
            try:
                with transaction.atomic():
                    self.log_deletions(request, [bot])
                    trials.delete_trial_bot(bot=bot)
            except Refused:
                return redirect(request.path)  # which says why
            messages.success(request, _("%s is deleted.") % bot)
            return redirect("admin:bots_bot_changelist")
        context = {
            "title": _("Delete %s?") % bot,
            "bot": bot,
            "contents": trials.contents_of(bot),
            "reason_to_keep": trials.reason_to_keep(bot),
        }
        return admin_page(request, "tickets/delete_bot.html", context)
