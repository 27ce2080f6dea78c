import hashlib
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Self, TypeVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .agents import Agent
from .providers import Provider

M = TypeVar("M", bound=models.Model)


def pack_labels(labels: Iterable[str], packed: str = "") -> str:
    """Digests in one column: no join to write, and exact even under SQLite's case-blind LIKE."""
    digests = {hashlib.sha256(label.encode(errors="replace")).hexdigest()[:20] for label in labels}
    return " ".join(sorted(digests.union(packed.split())))


class LabelledQuerySet(models.QuerySet[M]):
    def labelled(self, label: str) -> Self:
        return self.filter(labels__contains=pack_labels([label]))


class Exit(models.TextChoices):
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    MALFORMED = "malformed", _("Unreadable answer")
    STEP_LIMIT = "step_limit", _("Too many steps")
    TIME_LIMIT = "time_limit", _("Out of time")
    REPEATED_CALL = "repeated_call", _("Repeated itself")
    CONTEXT_OVERFLOW = "context_overflow", _("Too long for the model")
    PROVIDER_ERROR = "provider_error", _("Provider failed")
    PROVIDER_PAUSED = "provider_paused", _("Provider paused")
    CAP_SPENT = "cap_spent", _("Daily cap spent")
    CRASHED = "crashed", _("Internal error")


class Run(models.Model):
    """One go of an agent, or one traced model call without an agent."""

    agent = models.ForeignKey(
        Agent, models.SET_NULL, verbose_name=_("agent"), null=True, blank=True, related_name="runs"
    )
    provider = models.ForeignKey(
        Provider, models.SET_NULL, verbose_name=_("model provider"), null=True, related_name="runs"
    )
    purpose = models.CharField(_("purpose"), max_length=30, blank=True)
    scope = models.CharField(_("scope"), max_length=200, blank=True)
    labels = models.TextField(blank=True, editable=False)
    exit = models.CharField(_("outcome"), max_length=20, choices=Exit, default=Exit.RUNNING)
    question = models.TextField(_("question"), blank=True)
    answer = models.TextField(_("answer"), blank=True)
    steps = models.PositiveSmallIntegerField(_("steps"), default=0)
    prompt_tokens = models.PositiveBigIntegerField(_("input tokens"), default=0)
    completion_tokens = models.PositiveBigIntegerField(_("output tokens"), default=0)
    cost = models.DecimalField(_("cost"), max_digits=18, decimal_places=8, default=Decimal(0))
    started_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    duration_ms = models.PositiveIntegerField(_("duration (ms)"), default=0)

    objects = LabelledQuerySet.as_manager()

    class Meta:
        verbose_name = _("run")
        verbose_name_plural = _("runs")
        indexes = [models.Index(fields=["scope", "id"], name="runs_by_scope")]

    def __str__(self) -> str:
        return _("Run %(number)s") % {"number": self.pk}


class Event(models.Model):
    class Kind(models.TextChoices):
        CONTEXT_BUILD = "context_build", _("Prompt")
        MODEL_OUTPUT = "model_output", _("Model")
        TOOL_CALL = "tool_call", _("Tool call")
        TOOL_RESULT = "tool_result", _("Tool result")
        COMPRESSION = "compression", _("Compression")
        ERROR = "error", _("Error")
        FINISH = "finish", _("End")

    run = models.ForeignKey(Run, models.CASCADE, verbose_name=_("run"), related_name="events")
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    step = models.PositiveSmallIntegerField(_("step"))
    at = models.DateTimeField(_("time"), default=timezone.now)
    data = models.JSONField(_("details"), default=dict)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        ordering = ["id"]
        default_permissions = ()  # events are seen and deleted with their run

    def __str__(self) -> str:
        return self.get_kind_display()

    def as_json(self) -> dict[str, Any]:
        return {
            "event": self.kind,
            "run": self.run_id,
            "step": self.step,
            "at": self.at.isoformat(),
            **self.data,
        }


class Summary(models.Model):
    """What the old turns of one history said, up to and including `last_turn`."""

    history_key = models.CharField(max_length=255, unique=True)
    last_turn = models.CharField(max_length=255)
    text = models.TextField()
    scope = models.CharField(max_length=200, blank=True)
    labels = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = LabelledQuerySet.as_manager()

    class Meta:
        verbose_name = _("summary")
        verbose_name_plural = _("summaries")
        default_permissions = ()

    def __str__(self) -> str:
        return self.history_key
