from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from encrypted_fields.fields import EncryptedJSONField

from bots import plugins


class Mode(models.TextChoices):
    LIVE = "live", _("Live")
    SHADOW = "shadow", _("Shadow: tickets, but no replies")


def platform_choices() -> list[tuple[str, StrOrPromise]]:
    return [(name, plugins.load(path).label) for name, path in settings.PLATFORMS.items()]


def language_choices() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


def validate_sender_ids(value: object) -> None:
    if not isinstance(value, list) or not all(isinstance(sender, str) and sender for sender in value):
        raise ValidationError(_("Give a list of sender ids."))


class Bot(models.Model):
    slug = models.SlugField(
        _("short name"), unique=True, help_text=_("Used in addresses and the site file. It cannot change.")
    )
    name = models.CharField(_("name"), max_length=100, blank=True)
    platform = models.CharField(_("platform"), max_length=30, choices=platform_choices)
    credentials = EncryptedJSONField(_("credentials"), default=dict, blank=True)
    enabled = models.BooleanField(_("enabled"), default=True)
    staff = models.JSONField(_("staff"), default=list, blank=True, validators=[validate_sender_ids])
    language = models.CharField(
        _("language"),
        max_length=10,
        choices=language_choices,
        default="en",
        help_text=_("For staff, and for a group where nobody has written yet. Others get their own."),
    )
    new_conversations = models.CharField(
        _("new conversations start as"), max_length=10, choices=Mode, default=Mode.LIVE
    )
    settle_seconds = models.FloatField(
        _("seconds to wait before answering a report"),
        default=3,
        validators=[MinValueValidator(0), MaxValueValidator(600)],
        help_text=_("People report in pieces. The bot answers once they have been quiet for this long."),
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("bot")
        verbose_name_plural = _("bots")
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.name or self.slug
