import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from .conversations import ID_LENGTH, Conversation, Topic
from .messages import Message


class Delivery(models.Model):
    """A row of the outbox. `bots.outbox.delivery` moves it through its states."""

    class State(models.TextChoices):
        PENDING = "pending", _("Waiting")
        SENDING = "sending", _("Being sent")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")
        UNKNOWN = "unknown", _("May not have arrived")
        REPLACED = "replaced", _("Replaced by a newer one")
        WITHHELD = "withheld", _("Withheld")

    lane = models.CharField(max_length=50, editable=False)
    key = models.UUIDField(_("idempotency key"), default=uuid.uuid4, editable=False)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PENDING)
    # A held row lets later ones pass. A row that waits for its next attempt does not.
    held_until = models.DateTimeField(default=timezone.now, editable=False)
    next_attempt_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    error = models.TextField(_("last error"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["state", "lane", "id"], name="%(class)s_by_lane")]

    def message_ids(self) -> list[int]:
        """The messages that led to it, for the log."""
        return []


GIVEN_UP = (Delivery.State.FAILED, Delivery.State.UNKNOWN)  # these wait for a person


class Reply(Delivery):
    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="replies", verbose_name=_("conversation")
    )
    message = models.ForeignKey(
        Message, models.SET_NULL, null=True, blank=True, related_name="replies", verbose_name=_("answers")
    )
    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, blank=True, related_name="replies")
    run = models.ForeignKey(
        "agents.Run", models.SET_NULL, null=True, blank=True, related_name="replies", verbose_name=_("run")
    )
    author = models.ForeignKey(  # a member of staff, unless the bot wrote it
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, db_index=False, related_name="+"
    )
    text = models.TextField(_("text"))
    # A newer reply on the same subject replaces an unsent one.
    subject = models.CharField(max_length=100, blank=True, editable=False)
    settles = models.BooleanField(default=False, editable=False)
    confidential = models.BooleanField(
        default=False, db_default=False, editable=False
    )  # no model is shown it
    external_id = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)

    later_parts: tuple["Reply", ...] = ()  # of a text that was split; only on the reply that `say` returns

    class Meta(Delivery.Meta):
        verbose_name = _("reply")
        verbose_name_plural = _("replies")
        indexes = [
            *Delivery.Meta.indexes,
            models.Index(fields=["conversation", "id"], name="reply_by_conversation"),
            models.Index(fields=["conversation", "external_id"], name="reply_by_platform_id"),
            models.Index(fields=["created_at"], name="reply_by_age"),
            models.Index(fields=["state", "sent_at", "id"], name="reply_in_sending_order"),
        ]

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)

    def message_ids(self) -> list[int]:
        return [self.message_id] if self.message_id else []
