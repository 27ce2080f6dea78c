from dataclasses import replace
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.models import Conversation, Message
from tickets.intake.rules import state as rules

from .orders import Alert
from .tickets import Ticket


class FlagQuerySet(models.QuerySet["Flag"]):
    def waiting(self) -> Self:
        return self.filter(state=Flag.State.WAITING)

    def most_pressing_first(self) -> Self:
        ranks = (models.When(reason=reason, then=rank) for rank, reason in enumerate(PRESSING))
        return self.order_by(models.Case(*ranks, default=len(PRESSING)), "id")


class Flag(models.Model):
    """A message that the desk is unsure about. It waits under "Needs a look"."""

    class Reason(models.TextChoices):
        DANGER = rules.Reason.DANGER.value, _("Possible danger")
        DIRECT = rules.Reason.DIRECT.value, _("Waiting for a person")
        REPORT = rules.Reason.REPORT.value, _("May be a report")
        FOLLOW_UP = rules.Reason.FOLLOW_UP.value, _("May be about a ticket")
        UNREAD = rules.Reason.UNREAD.value, _("Could not be read")

    class State(models.TextChoices):
        WAITING = "waiting", _("Needs a look")
        FILED = "filed", _("Made into a ticket")
        ATTACHED = "attached", _("Added to a ticket")
        ANSWERED = "answered", _("Answered by staff")
        DISMISSED = "dismissed", _("Dismissed")
        SETTLED = "settled", _("Settled by a later message")
        EXPIRED = "expired", _("Expired")

    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="flags", db_index=False, verbose_name=_("conversation")
    )
    message = models.OneToOneField(Message, models.CASCADE, related_name="flag", verbose_name=_("message"))
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    data = models.JSONField(editable=False)  # as the rules raised it
    suggested = models.ForeignKey(Ticket, models.SET_NULL, null=True, editable=False, related_name="+")
    ticket = models.ForeignKey(
        Ticket, models.SET_NULL, null=True, editable=False, related_name="flags", verbose_name=_("ticket")
    )
    raised_at = models.DateTimeField(_("flagged"), default=timezone.now)
    # When it expires or, if it is pressing, when on-call is told that it still waits.
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    alert = models.ForeignKey(Alert, models.SET_NULL, null=True, editable=False, related_name="flags")
    handled_at = models.DateTimeField(_("handled"), null=True, editable=False)
    handled_by = models.CharField(_("handled by"), max_length=255, blank=True, editable=False)

    objects = FlagQuerySet.as_manager()

    class Meta:
        verbose_name = _("flagged message")
        verbose_name_plural = _("flagged messages")
        default_permissions = ("view", "change")
        indexes = [
            models.Index(fields=["conversation", "state", "id"], name="flag_by_conversation"),
            models.Index(fields=["state", "id"], name="flag_by_state"),
        ]

    def __str__(self) -> str:
        return self.get_reason_display()

    @property
    def value(self) -> rules.Flag:
        return replace(rules.from_json(rules.Flag, self.data), reason=rules.Reason(self.reason))

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def is_danger(self) -> bool:
        return self.reason == self.Reason.DANGER


# These never expire, and stand on top in this order.
PRESSING = (Flag.Reason.DANGER, Flag.Reason.DIRECT)
