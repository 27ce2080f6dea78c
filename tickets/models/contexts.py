from django.db import models
from django.utils.translation import gettext_lazy as _

from bots.models import Conversation, Member, Message
from tickets.intake.rules.state import Context, from_json


class MessageContext(models.Model):
    """One sender's fragments that make no ticket yet. The row goes when the context closes."""

    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="contexts", db_index=False, verbose_name=_("conversation")
    )
    member = models.OneToOneField(Member, models.CASCADE, related_name="context", verbose_name=_("sender"))
    messages = models.ManyToManyField(Message, through="ContextItem", related_name="contexts")
    data = models.JSONField(editable=False)
    last_fragment_at = models.DateTimeField(_("last heard from"))
    expires_at = models.DateTimeField(_("waits until"), db_index=True)

    class Meta:
        verbose_name = _("unfinished report")
        verbose_name_plural = _("unfinished reports")
        indexes = [models.Index(fields=["conversation", "last_fragment_at"], name="context_by_last_fragment")]

    def __str__(self) -> str:
        return _("Unfinished report from %(sender)s") % {"sender": self.member}

    @property
    def value(self) -> Context:
        return from_json(Context, self.data)


class ContextItem(models.Model):
    context = models.ForeignKey(MessageContext, models.CASCADE, related_name="items", db_index=False)
    message = models.ForeignKey(Message, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["context", "message"], name="one_item_a_message")]

    def __str__(self) -> str:
        return str(self.message)
