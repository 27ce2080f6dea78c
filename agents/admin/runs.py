from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from agents.models import DailyUsage, Exit, Run
from agents.trace import JSON_LINES, json_lines
from common.admin import BaseAdmin

from .display import money
from .timeline import timeline

TONES = dict.fromkeys(Exit.values, "danger") | {Exit.FINISHED: "success", Exit.RUNNING: "info"}


class RecordAdmin(BaseAdmin):
    """Only the program writes these."""

    can_add = can_change = False

    @admin.display(description=_("cost"), ordering="cost")
    def spent(self, record: Run | DailyUsage) -> str:
        return money(record.cost)


@admin.register(Run)
class RunAdmin(RecordAdmin):
    list_display = [
        "asked",
        "outcome",
        "agent",
        "scope",
        "steps",
        "tokens",
        "spent",
        "duration_ms",
        "started_at",
    ]
    list_filter = ["exit", "agent", "provider", "started_at"]
    list_per_page = 50
    list_select_related = ["agent"]
    search_fields = ["question", "answer"]
    ordering = ["-id"]
    show_full_result_count = False
    fields = ["exit"]
    actions_detail = ["download"]
    change_form_template = "agents/run.html"

    @admin.display(description=_("question"))
    def asked(self, run: Run) -> str:
        return Truncator(run.question).chars(40) or str(run)

    @display(description=_("outcome"), ordering="exit", label=TONES)
    def outcome(self, run: Run) -> tuple[str, str]:
        return run.exit, run.get_exit_display()

    @admin.display(description=_("tokens"))
    def tokens(self, run: Run) -> str:
        return f"{run.prompt_tokens + run.completion_tokens:,}"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> Any:
        run = options["obj"]
        context |= {"run": run, "timeline": timeline(run), "cost": money(run.cost)}
        return super().render_change_form(request, context, **options)

    @action(description=_("Download as JSON Lines"), permissions=["view"], url_path="trace", icon="download")
    def download(self, request: HttpRequest, object_id: str) -> HttpResponse:
        run = self.get_object_or_404(request, object_id)
        headers = {"Content-Disposition": f'attachment; filename="run-{run.pk}.jsonl"'}
        return HttpResponse(json_lines(run), content_type=JSON_LINES, headers=headers)


@admin.register(DailyUsage)
class DailyUsageAdmin(RecordAdmin):
    list_display = ["day", "provider", "calls", "tokens", "spent"]
    list_display_links = None
    list_filter = ["provider", "day"]
    ordering = ["-day", "provider"]
    actions = None
