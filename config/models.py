from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

DAYS = [MinValueValidator(1), MaxValueValidator(36_500)]


class Retention(models.Model):
    """The site has one row of these, or none while everything is kept."""

    message_days = models.PositiveIntegerField(
        _("days to keep messages"),
        null=True,
        blank=True,
        validators=DAYS,
        help_text=_("With their photos and the bot's replies."),
    )
    photo_days = models.PositiveIntegerField(
        _("days to keep photos"),
        null=True,
        blank=True,
        validators=DAYS,
        help_text=_("And voice messages. Set it if they should go sooner than their messages."),
    )
    trace_days = models.PositiveIntegerField(
        _("days to keep traces"),
        null=True,
        blank=True,
        validators=DAYS,
        help_text=_(
            "The record of what a model was asked and answered. It is never kept longer than messages."
        ),
    )

    class Meta:
        verbose_name = _("retention")
        verbose_name_plural = _("retention")

    def __str__(self) -> str:
        return str(_("How long things are kept"))

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()
