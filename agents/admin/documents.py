import difflib
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from agents.documents import write_document
from agents.models import Document


class DocumentForm(forms.ModelForm[Document]):
    version_read = forms.IntegerField(widget=forms.HiddenInput, required=False, label="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["version_read"] = self.instance.version

    def clean_content(self) -> str:
        return str(self.cleaned_data["content"]).replace("\r\n", "\n")

    def clean(self) -> None:
        super().clean()
        if not self.instance.pk:
            return
        saved = Document.objects.select_for_update().get(pk=self.instance.pk)
        if self.cleaned_data.get("version_read") != saved.version:
            self.data = {**dict(self.data.items()), "version_read": saved.version}  # so a second save wins
            yours = self.cleaned_data.get("content", "").splitlines()
            lines = list(difflib.unified_diff(saved.content.splitlines(), yours, lineterm="", n=1))[3:200]
            problem = _(
                "Somebody changed this document while you were editing. "
                "Their lines are marked - and yours +. Take over what you need, then save again."
            )
            raise ValidationError(format_html('{}<pre class="gd-text">{}</pre>', problem, "\n".join(lines)))


@admin.register(Document)
class DocumentAdmin(ModelAdmin):
    form = DocumentForm
    fields = ["agent", "name", "content"]
    change_form_before_template = "agents/document_version.html"
    list_display = ["name", "agent", "version", "updated_at"]
    list_filter = ["agent"]
    search_fields = ["name", "content"]

    class Media:
        css = {"all": ["agents/admin.css"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Document | None = None) -> list[str]:
        return ["agent", "name"] if obj else []

    def save_model(self, request: HttpRequest, obj: Document, form: DocumentForm, change: bool) -> None:
        version_read = form.cleaned_data["version_read"] if change else None
        write_document(agent=obj.agent, name=obj.name, content=obj.content, version_read=version_read)
        obj.pk = obj.agent.documents.get(name=obj.name).pk
