from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.buttons import button, copyable
from bots.admin.energy import ENERGY_FIELDS, EnergyMixin
from bots.admin.live_conversation import LiveTranscriptMixin
from bots.conversations import set_mode
from bots.models import Bot, Conversation, Member
from bots.platforms.web import rooms
from common.admin import link_to, list_url
from common.errors import Refused


class NewRoomForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["title"].required = True
        self.fields["title"].help_text = _("Visitors see it at the top of the page.")
        self.fields["bot"].help_text = _("A bot whose platform is the web chat.")


def _is_room(conversation: Conversation) -> bool:
    is_group = not (conversation.is_direct or conversation.is_pasted)
    return is_group and conversation.bot.platform == rooms.PLATFORM


@admin.register(Conversation)
class ConversationAdmin(EnergyMixin, LiveTranscriptMixin):
    list_display = ["__str__", "bot", "mode_label", "muted", "energy_level", "last_message_at"]
    list_filter = ["bot", "mode", "is_direct", "muted"]
    search_fields = ["title", "external_id"]
    list_per_page = 50
    ordering = ["-last_message_at"]
    readonly_fields = ["link", *ENERGY_FIELDS, "bot", "external_id", "people", "created_at"]
    fields = ["link", "title", "mode", *ENERGY_FIELDS, "bot", "external_id", "people", "created_at"]
    button_fields = ["link"]  # whoever has the link can write
    compressed_fields = False
    add_fieldsets = [
        (
            _("New web chat room"),
            {
                "fields": ["bot", "title"],
                "description": _("Groups on other platforms appear by themselves with their first message."),
            },
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        conversations: QuerySet[Conversation] = super().get_queryset(request)
        return conversations.select_related("bot")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        is_room = obj and _is_room(obj)
        return [name for name in super().get_fields(request, obj) if is_room or name != "link"]

    def get_readonly_fields(self, request: HttpRequest, obj: Conversation | None = None) -> list[str]:
        return self.readonly_fields if obj else []

    def get_form(self, request: HttpRequest, obj: Conversation | None = None, **options: Any) -> Any:
        return super().get_form(request, obj, **options, **({} if obj else {"form": NewRoomForm}))

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        options["queryset"] = Bot.objects.filter(platform=rooms.PLATFORM)
        return super().formfield_for_foreignkey(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Conversation, form: Any, change: bool) -> None:
        if change:
            # The pipeline writes the other fields meanwhile.
            obj.save(update_fields=set(form.changed_data) - {"mode"})
            if "mode" in form.changed_data:
                set_mode(conversation=obj, mode=obj.mode)
        else:
            obj.pk = rooms.open_room(bot=obj.bot, title=obj.title).pk

    def response_add(self, request: HttpRequest, obj: Conversation, *args: Any) -> HttpResponse:
        """On to the new room's page, which shows its link."""
        response: HttpResponse = super().response_add(request, obj, *args)
        if "_save" in request.POST and response.status_code == 302:
            response["Location"] = reverse("admin:bots_conversation_change", args=[obj.pk])
        return response

    @display(
        description=_("mode"),
        ordering="mode",
        label={"live": "success", "quiet": "info", "shadow": "warning"},
    )
    def mode_label(self, conversation: Conversation) -> tuple[str, str]:
        return conversation.mode, conversation.get_mode_display()

    @display(description=_("members"))
    def people(self, conversation: Conversation) -> str:
        return link_to(list_url(Member, conversation=conversation.pk), conversation.members.count())

    @display(description=_("link to the room"))
    def link(self, conversation: Conversation) -> str:
        renew = self.show_button("renew_link", conversation)
        if not conversation.room_key:
            return renew
        url = rooms.room_url(conversation)
        visit = format_html('<a class="gd-button" href="{}" target="_blank">{}</a>', url, _("Open the room"))
        return copyable(url, visit, renew)

    @button(_("New link"), confirm=_("The present link will stop working for everybody. Go on?"))
    def renew_link(self, conversation: Conversation) -> str:
        if not _is_room(conversation):
            raise Refused(gettext("Only a web chat room has a link."))
        rooms.renew_link(conversation=conversation)
        return gettext("The room has a new link. The old one no longer works.")
