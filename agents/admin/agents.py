from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminTextareaWidget

from agents.models import Agent, Document
from agents.pictures import MemoryPicture, PictureError, content_type_of
from agents.playground import try_agent
from common.admin import BaseAdmin, admin_page, link_to, list_url

from .timeline import timeline

MAX_UPLOAD_MEGABYTES = 20


class PlaygroundForm(forms.Form):
    text = forms.CharField(
        label=_("Message"), max_length=8000, required=False, widget=UnfoldAdminTextareaWidget({"rows": 3})
    )
    picture = forms.FileField(
        label=_("Picture"), required=False, widget=UnfoldAdminFileFieldWidget({"accept": "image/*"})
    )

    def clean_picture(self) -> MemoryPicture | None:
        upload = self.cleaned_data["picture"]
        if upload is None:
            return None
        if upload.size > MAX_UPLOAD_MEGABYTES * 1024 * 1024:
            raise ValidationError(_("A picture may have %(size)s MB.") % {"size": MAX_UPLOAD_MEGABYTES})
        content = upload.read()
        try:
            return MemoryPicture("upload", content_type_of(content), content)
        except PictureError as error:
            raise ValidationError(_("This file is not a picture.")) from error

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("text", _("Write a message or choose a picture."))


@admin.register(Agent)
class AgentAdmin(BaseAdmin):
    list_display = ["name", "provider", "protocol", "document_count"]
    search_fields = ["name"]
    autocomplete_fields = ["mcp_servers"]
    actions_detail = ["playground"]
    fieldsets = [
        (None, {"fields": ["name", "provider", "system_prompt", "rules"]}),
        (_("Tools and limits"), {"fields": ["protocol", "mcp_servers", ("max_steps", "max_seconds")]}),
    ]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(Count("documents")).order_by("name")

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return [*self.list_display, *(["playground_link"] if self.has_change_permission(request) else [])]

    @admin.display(description=_("documents"))
    def document_count(self, agent: Any) -> str:
        return link_to(list_url(Document, agent__id__exact=agent.pk), agent.documents__count)

    @admin.display(description=_("Playground"))
    def playground_link(self, agent: Agent) -> str:
        return link_to(reverse("admin:agents_agent_playground", args=[agent.pk]), _("Try it"))

    @action(description=_("Playground"), permissions=["change"], icon="science")
    def playground(self, request: HttpRequest, object_id: str) -> HttpResponse:
        agent = self.get_object_or_404(request, object_id)
        form = PlaygroundForm(request.POST, request.FILES) if request.method == "POST" else PlaygroundForm()
        context = {"title": _("Playground"), "opts": self.opts, "original": agent, "form": form}
        if form.is_valid():
            run = try_agent(agent=agent, **form.cleaned_data).run
            context |= {"run": run, "timeline": timeline(run)}
        return admin_page(request, "agents/playground.html", context)
