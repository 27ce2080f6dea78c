from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .conversations import Conversation
from .messages import Message


class EnergyChange(models.Model):
    class Reason(models.TextChoices):
        SPENT = "spent", _("Spent on an answer")
        SILENT = "silent", _("Given back: nothing to say")
        UNREADABLE = "unreadable", _("Given back: unreadable answer")
        FAILED = "failed", _("Given back: the run failed")
        WITHDRAWN = "withdrawn", _("Given back: the answer was no longer wanted")
        RECOVERED = "recovered", _("Recovered over time")
        CAPPED = "capped", _("The maximum was lowered")
        REFILLED = "refilled", _("Refilled by staff")

    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="energy_changes", verbose_name=_("conversation")
    )
    message = models.ForeignKey(
        Message, models.SET_NULL, null=True, related_name="energy_changes", verbose_name=_("message")
    )
    reason = models.CharField(_("reason"), max_length=12, choices=Reason)
    amount = models.IntegerField(_("change"))
    level = models.PositiveIntegerField(_("energy afterwards"))
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("energy change")
        verbose_name_plural = _("energy history")
        default_permissions = ("view",)
        indexes = [models.Index(fields=["at"], name="energy_change_by_age")]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.get_reason_display()}"
