from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import Provider
from bots.models import Bot, Conversation

DAY_IN_MINUTES = 24 * 60


def validate_categories(value: object) -> None:
    if not isinstance(value, list) or not all(isinstance(name, str) and name for name in value):
        raise ValidationError(_("Give a list of categories."))


class IntakeSettings(models.Model):
    """How one bot collects reports. A bot without a row has the defaults."""

    class Preset(models.TextChoices):
        ESTATE = "estate", _("Housing estate")
        CAMPUS = "campus", _("Campus")
        OFFICE = "office", _("Office")

    bot = models.OneToOneField(Bot, models.CASCADE, related_name="intake", verbose_name=_("bot"))
    enabled = models.BooleanField(_("collect reports"), default=True)
    provider = models.ForeignKey(
        Provider,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("model that reads"),
        help_text=_("Leave empty for the built-in reader, which also takes over when the model fails."),
    )
    model_only_if_unsure = models.BooleanField(
        _("ask the model only when unsure"),
        default=False,
        db_default=False,
        help_text=_("The built-in reader keeps what it is sure of, which saves most calls."),
    )
    expire_minutes = models.FloatField(
        _("minutes a report stays open"),
        default=30,
        validators=[MinValueValidator(0.001), MaxValueValidator(7 * DAY_IN_MINUTES)],
        help_text=_("For this long the sender can add to it. An incomplete one then goes to staff."),
    )
    dedup_seconds = models.FloatField(
        _("seconds in which a repeat is a duplicate"),
        default=60,
        validators=[MinValueValidator(0), MaxValueValidator(60 * DAY_IN_MINUTES)],
    )
    preset = models.CharField(_("kind of site"), max_length=10, choices=Preset, default=Preset.ESTATE)
    placeless = models.JSONField(
        _("categories that need no location"),
        default=list,
        blank=True,
        validators=[validate_categories],
        help_text=_("The bot does not ask where these are, such as an office's VPN."),
    )
    duty_phone = models.CharField(
        _("duty phone"), max_length=100, blank=True, help_text=_("Given to whoever reports an emergency.")
    )
    emergency_number = models.CharField(
        _("public emergency number"),
        max_length=100,
        blank=True,
        help_text=_("Leave empty for 119 and 120 in Chinese, and 911, 999 or 112 in English."),
    )
    safety_text_zh = models.TextField(
        _("safety text in Chinese"),
        blank=True,
        max_length=1000,
        help_text=_("What to do in an emergency. Leave empty for general advice. The numbers are added."),
    )
    safety_text_en = models.TextField(_("safety text in English"), blank=True, max_length=1000)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("intake settings")
        verbose_name_plural = _("intake settings")

    def __str__(self) -> str:
        return str(self.bot)


class SiteWord(models.Model):
    """A word of this site that the built-in reader would not know."""

    class Kind(models.TextChoices):
        THING = "thing", _("Something that can break")
        SYMPTOM = "symptom", _("A way of being broken")
        PLACE = "place", _("A place")

    settings = models.ForeignKey(IntakeSettings, models.CASCADE, related_name="words")
    text = models.CharField(_("word"), max_length=100)
    kind = models.CharField(_("it names"), max_length=20, choices=Kind, default=Kind.THING)
    category = models.CharField(
        _("category"), max_length=50, blank=True, help_text=_("A new name makes a new category.")
    )

    class Meta:
        verbose_name = _("site word")
        verbose_name_plural = _("site words")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    def save(self, **options: Any) -> None:
        super().save(**options)
        self._outdate_readers()

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        self._outdate_readers()
        return super().delete(*args, **options)

    def _outdate_readers(self) -> None:
        """Each process keeps the words for as long as `updated_at` stands."""
        IntakeSettings.objects.filter(pk=self.settings_id).update(updated_at=timezone.now())


class ConversationSettings(models.Model):
    conversation = models.OneToOneField(
        Conversation, models.CASCADE, related_name="intake", verbose_name=_("conversation")
    )
    enabled = models.BooleanField(
        _("collect reports"), default=True, help_text=_("Switch it off in a group of staff or crew.")
    )
    default_building = models.CharField(
        _("default building"),
        max_length=100,
        blank=True,
        help_text=_("In one building's own group, “the lift” is then enough of a location."),
    )

    class Meta:
        verbose_name = _("group settings")
        verbose_name_plural = _("group settings")

    def __str__(self) -> str:
        return str(self.conversation)
