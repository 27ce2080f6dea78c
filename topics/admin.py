from django.contrib import admin
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.decorators import display

from bots.admin.bots import BotAdmin
from bots.admin.buttons import RecordAdmin
from common.admin import link_to
from topics.models import AppSetting, TopicMapping


class AppSettingInline(TabularInline):
    model = AppSetting
    extra = 0
    tab = True


BotAdmin.inlines.append(AppSettingInline)


@admin.register(TopicMapping)
class TopicMappingAdmin(RecordAdmin):
    """Deleting one closes the thread."""

    list_display = ["title", "app", "conversation", "created_at", "last_active_at", "closes"]
    list_select_related = ["topic__conversation__bot"]
    list_filter = ["app", "topic__conversation__bot"]
    search_fields = ["title"]
    ordering = ["-last_active_at"]
    fields = readonly_fields = list_display

    @display(description=_("conversation"))
    def conversation(self, mapping: TopicMapping) -> str:
        conversation = mapping.topic.conversation
        url = reverse("admin:bots_conversation_change", args=[conversation.pk])
        return link_to(url, conversation)

    @display(description=_("closes"))
    def closes(self, mapping: TopicMapping) -> str:
        moment = timezone.localtime(mapping.expires_at(mapping.topic.conversation.bot))
        return formats.date_format(moment, "DATETIME_FORMAT")
