from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from bots.admin.buttons import copyable
from bots.models import Poster
from bots.outbox.errors import DeliveryError, PermanentError
from bots.platforms.base import platform_of
from bots.platforms.web import rooms
from bots.platforms.web.posters import poster_url
from common.admin import BaseAdmin, link_to


@admin.register(Poster)
class PosterAdmin(BaseAdmin):
    list_display = ["__str__", "bot", "print_link"]
    list_select_related = ["bot"]
    search_fields = ["place"]
    ordering = ["place"]
    add_fieldsets = [(None, {"fields": ["bot", "place"]})]
    actions_detail = ["print"]

    def get_readonly_fields(self, request: HttpRequest, obj: Poster | None = None) -> list[str]:
        return ["bot", "link"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Poster | None = None) -> list[str]:
        """Another platform must be asked for the link, so only the printed sheet's page shows it."""
        return ["bot", "place", *(["link"] if obj and obj.bot.platform == rooms.PLATFORM else [])]

    def response_add(self, request: HttpRequest, obj: Poster, *args: Any) -> HttpResponse:
        if "_save" in request.POST:
            return redirect("admin:bots_poster_print", obj.pk)
        response: HttpResponse = super().response_add(request, obj, *args)
        return response

    @display(description=_("link to the room"))
    def link(self, poster: Poster) -> str:
        return copyable(poster_url(poster))

    @display(description=_("action"))
    def print_link(self, poster: Poster) -> str:
        return link_to(reverse("admin:bots_poster_print", args=[poster.pk]), _("Print"), "gd-button")

    @action(description=_("Print"), permissions=["view"], icon="print")
    def print(self, request: HttpRequest, object_id: str) -> HttpResponse:
        import segno

        poster = self.get_object_or_404(request, object_id)
        try:
            url = _link_of(poster)
        except DeliveryError as error:
            reason = platform_of(poster.bot).without_secrets(str(error))
            self.message_user(request, _("The poster's link could not be made. %s") % reason, messages.ERROR)
            return redirect("admin:bots_poster_changelist")
        context = {
            "poster": poster,
            "url": url,
            "app": "" if poster.bot.platform == rooms.PLATFORM else poster.bot.platform,
            "code": segno.make_qr(url, error="q").svg_data_uri(border=4, omitsize=True),
            "languages": sorted(dict(settings.LANGUAGES), key=lambda each: each != poster.bot.language),
            "is_reachable": settings.PUBLIC_URL_IS_GIVEN,
        }
        return TemplateResponse(request, "bots/admin/poster.html", context)


def _link_of(poster: Poster) -> str:
    platform = platform_of(poster.bot)
    if not platform.has_posters:
        raise PermanentError(gettext("This bot's platform has no posters."))
    if platform.missing_credentials:
        raise PermanentError(gettext("Credentials missing"))
    return platform.poster_link(poster)
