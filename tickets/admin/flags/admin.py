from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from bots.admin.paging import LargeTableAdmin
from common.admin import admin_page, is_id
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.flag_verdicts import dismiss_flag
from tickets.admin.flags import page
from tickets.admin.review.bulk import MOST_AT_ONCE
from tickets.models import Flag


@admin.register(Flag)
class FlagAdmin(LargeTableAdmin):
    list_display = ["message", "reason", "state", "ticket", "conversation", "raised_at"]
    list_filter = ["state", "reason", "conversation__bot"]
    list_select_related = ["message", "conversation", "ticket"]
    search_fields = ["message__text"]
    ordering = ["-id"]
    actions = ["dismiss_selected"]
    can_add = can_delete = False
    routes = {"dismiss/": "dismiss"}

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        flag, may_change = self.get_object_or_404(request, object_id), self.has_change_permission(request)
        refusal = None
        if request.method == "POST":
            if not may_change:
                raise PermissionDenied
            try:
                return page.submit(request, flag)
            except Refused as reason:
                refusal = reason
        context = {"title": _("Needs a look"), "flag": flag, "refusal": refusal, "may_change": may_change}
        return admin_page(request, "tickets/flags/page.html", context | page.facts(flag, request.user))

    @method_decorator(require_POST)
    def dismiss(self, request: HttpRequest) -> HttpResponse:
        """Those that were ticked in the queue."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        ticked = [each for each in request.POST.getlist("flag") if is_id(each)]
        self.dismiss_selected(request, self.get_queryset(request).filter(pk__in=ticked))
        return redirect("admin:index")

    @admin.action(description=_("Dismiss"), permissions=["change"])
    def dismiss_selected(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        """“Select all” must not sweep a possible danger away, so each of those is dismissed on its page."""
        waiting, done = flags.filter(state=Flag.State.WAITING), 0
        for flag in waiting.exclude(reason=Flag.Reason.DANGER).order_by("id")[:MOST_AT_ONCE]:
            try:
                dismiss_flag(flag=flag, actor=Actor.of_user(request.user))
                done += 1
            except Refused as reason:
                messages.warning(request, str(reason))
        text = ngettext("%(count)d message was dismissed.", "%(count)d messages were dismissed.", done)
        messages.success(request, text % {"count": done})
        if waiting.filter(reason=Flag.Reason.DANGER).exists():
            messages.warning(request, gettext("A possible danger can only be dismissed on its own page."))
        elif waiting.exists():
            text = gettext("At most %(count)d are dismissed at a time.")
            messages.warning(request, text % {"count": MOST_AT_ONCE})
