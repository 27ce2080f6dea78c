from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.validators import validate_headers, validate_http_url
from bots.models import Conversation
from common import plugins
from common.encrypted import EncryptedJSONField, EncryptedTextField

from .settings import ConversationSettings


def target_choices() -> list[tuple[str, StrOrPromise]]:
    return [(kind, plugins.load(path).label) for kind, path in settings.ORDER_TARGETS.items()]


def stop_intake(conversation: Conversation) -> None:
    """What staff and crew say of faults in their own group is no report."""
    ConversationSettings.objects.update_or_create(conversation=conversation, defaults={"enabled": False})


class OrderTarget(models.Model):
    """Where orders or alerts go. Each kind reads its own fields."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    kind = models.CharField(_("kind"), max_length=30, choices=target_choices)

    url = models.CharField(_("address"), max_length=2000, blank=True, validators=[validate_http_url])
    secret = EncryptedTextField(_("signing secret"), null=True, blank=True)
    headers = EncryptedJSONField(_("extra headers"), default=dict, blank=True, validators=[validate_headers])
    mapping = models.JSONField(
        _("field mapping"),
        default=dict,
        blank=True,
        help_text=_('A body of your own shape, such as {"room": "{data.location}"}. Usually left empty.'),
    )
    reference_field = models.CharField(
        _("its own number is in"),
        max_length=100,
        blank=True,
        default="id",
        help_text=_("The field of the other system's answer, such as id or data.order_no."),
    )
    deduplicates = models.BooleanField(
        _("it ignores repeats"),
        default=True,
        help_text=_("Untick if it does not check webhook-id. Staff then decide about an unanswered order."),
    )

    conversation = models.ForeignKey(
        Conversation,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="order_targets",
        verbose_name=_("group"),
        help_text=_("The crew's own group. The bot stops collecting reports there."),
    )

    to = models.CharField(_("send to"), max_length=1000, blank=True, help_text=_("Addresses, with commas."))
    sender = models.EmailField(_("send from"), blank=True)
    smtp_url = EncryptedTextField(_("mail server"), null=True, blank=True)

    options = models.JSONField(_("options"), default=dict, blank=True, help_text=_("For a plug-in's kind."))

    class Meta:
        verbose_name = _("order target")
        verbose_name_plural = _("order targets")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        super().save(**options)
        if self.conversation:
            stop_intake(self.conversation)

    def clean(self) -> None:
        if self.kind in settings.ORDER_TARGETS:
            plugins.load(settings.ORDER_TARGETS[self.kind])(self).check()
