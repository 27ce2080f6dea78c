from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminTextareaWidget

from bots.admin.buttons import badge
from bots.models import Conversation, Reply
from bots.models.deliveries import GIVEN_UP
from common.admin import link_to
from common.errors import Refused
from tickets.actions import wording
from tickets.actions.actors import Actor
from tickets.actions.announcements import announce, audience, residents_groups
from tickets.actions.incident_members import covers
from tickets.admin.defaults import only_bot, row_named
from tickets.models import Announcement, PlannedOutage
from tickets.site.settings import Site
from tickets.site.wording import spoken_by

JUST_NOW = timedelta(minutes=10)


def offer_to_announce(request: HttpRequest, outage: PlannedOutage) -> None:
    if outage.ends_at and outage.ends_at < timezone.now():
        return
    if waiting := outage.announcements.filter(sent_at=None).first():
        url = reverse("admin:tickets_announcement_change", args=[waiting.pk])
        label = _("Check its announcement, which has not gone out yet")
    else:
        url = f"{reverse('admin:tickets_announcement_add')}?outage={outage.pk}"
        label = _("Announce this outage to the groups")
    messages.info(request, link_to(url, label, "underline"))


class GroupsField(forms.ModelMultipleChoiceField[Conversation]):
    def label_from_instance(self, group: Conversation) -> str:
        mode = "" if group.mode == Conversation.Mode.LIVE else group.get_mode_display()
        return " · ".join(filter(None, [str(group), str(group.bot), mode]))


class AnnouncementForm(forms.ModelForm[Announcement]):
    class Meta:
        field_classes = {"conversations": GroupsField}
        widgets = {
            "text": UnfoldAdminTextareaWidget(attrs={"rows": 5}),
            "conversations": UnfoldAdminCheckboxSelectMultipleWidget,
            "outage": forms.HiddenInput,
        }

    def clean_text(self) -> str:
        return str(self.cleaned_data["text"]).replace("\r\n", "\n")

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if given.get("send_at") and given["send_at"] < timezone.now() - JUST_NOW:
            self.add_error("send_at", _("This time has passed. Leave it empty to send now."))
        if "bot" in given and "conversations" in given:
            try:
                audience(given["bot"], given["conversations"])
            except Refused as reason:
                self.add_error("conversations", str(reason))


@admin.register(Announcement)
class AnnouncementAdmin(ModelAdmin):
    form = AnnouncementForm
    list_display = ["__str__", "progress", "send_at", "sent_at", "by", "bot"]
    list_filter = ["bot"]
    search_fields = ["text"]
    list_per_page = 50
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Announcement]:
        rows: QuerySet[Announcement] = super().get_queryset(request)
        return rows.select_related("bot").prefetch_related("conversations", "replies")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj and not self.has_change_permission(request, obj):
            return ["text", "arrivals", "sent_at" if obj.sent_at else "send_at", "by", "bot"]
        return ["bot", "text", "conversations", "send_at", *([] if obj else ["outage"])]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(super().has_change_permission(request, obj)) and not (obj and obj.sent_at)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        groups = Conversation.objects.filter(is_direct=False).select_related("bot")
        return db_field.formfield(queryset=groups.order_by("bot", "title", "id"), **options)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if not (outage := row_named(request, "outage", PlannedOutage)):
            return only_bot(request)
        with spoken_by(outage.bot, outage.bot.language):
            text = wording.outage_ahead(outage)
        sites = {group: Site.of(group) for group in residents_groups(outage.bot)}
        groups = [
            group
            for group, site in sites.items()
            if not (building := site.settings.default_building) or covers(site, outage, building)
        ]
        return {"bot": outage.bot, "outage": outage, "text": text, "conversations": groups}

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        groups = form.cleaned_data["conversations"]
        try:
            obj.pk = announce(draft=obj, groups=groups, actor=Actor.of_user(request.user)).pk
        except Refused as reason:
            messages.error(request, str(reason))

    def save_related(self, *arguments: Any) -> None:
        """`announce` has saved its groups."""

    @admin.display(description=_("state"))
    def progress(self, announcement: Announcement) -> str:
        if not announcement.sent_at:
            return badge(_("Scheduled"), "info")
        states = [reply.state for _group, reply in announcement.arrivals() if reply]
        counts = {"count": states.count(Reply.State.SENT), "all": len(states)}
        colour = "danger" if set(states) & set(GIVEN_UP) else "success" if counts["count"] else None
        return badge(_("Arrived in %(count)d of %(all)d") % counts, colour) if states else ""

    @admin.display(description=_("where it arrived"))
    def arrivals(self, announcement: Announcement) -> str:
        return render_to_string("tickets/arrivals.html", {"announcement": announcement})
