"""How a bot's tickets are ordered, timed and watched."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bots.models import Bot, Conversation

from .targets import OrderTarget, stop_intake

YEAR_IN_HOURS = 365 * 24
WEEK = range(1, 8)


def every_day() -> list[int]:
    return list(WEEK)


def validate_weekdays(value: object) -> None:
    if not isinstance(value, list) or not all(type(day) is int and day in WEEK for day in value):
        raise ValidationError(_("Give days of the week, from 1 for Monday to 7 for Sunday."))


def validate_dates(value: object) -> None:
    try:
        if isinstance(value, list) and all(date.fromisoformat(day) for day in value):
            return
    except (TypeError, ValueError):
        pass
    raise ValidationError(_("Give dates such as 2027-01-01."))


def _hours(label: StrOrPromise, default: float) -> "models.FloatField[float, float]":
    limits = [MinValueValidator(0.0001), MaxValueValidator(YEAR_IN_HOURS)]
    return models.FloatField(label, default=default, validators=limits)


class DispatchSettings(models.Model):
    """A bot without a row has the defaults."""

    bot = models.OneToOneField(Bot, models.CASCADE, related_name="dispatch", verbose_name=_("bot"))
    target = models.ForeignKey(
        OrderTarget,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("send orders to"),
        help_text=_("Unless a route says otherwise. Without one, an approved ticket is sent nowhere."),
    )
    automatic = models.BooleanField(
        _("approve complete tickets automatically"), default=False, help_text=_("Otherwise staff approve.")
    )
    hold_seconds = models.FloatField(
        _("seconds to wait before that"),
        default=30,
        validators=[MinValueValidator(0), MaxValueValidator(7 * 24 * 3600)],
        help_text=_("So that a correction lands first. An emergency does not wait."),
    )
    staff_group = models.ForeignKey(
        Conversation,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("post new tickets in"),
        help_text=_("A group of staff. The bot stops collecting reports there."),
    )
    on_call = models.ForeignKey(
        OrderTarget,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("on-call target"),
        help_text=_("It hears of emergencies, overdue tickets and trouble with the system."),
    )
    repeat_minutes = models.FloatField(
        _("minutes between emergency alerts"),
        default=5,
        validators=[MinValueValidator(0.01), MaxValueValidator(24 * 60)],
        help_text=_("They repeat until somebody takes the ticket or marks it a false alarm."),
    )

    work_days = models.JSONField(_("working days"), default=every_day, validators=[validate_weekdays])
    work_from = models.TimeField(_("work starts"), null=True, blank=True)
    work_until = models.TimeField(_("work ends"), null=True, blank=True)
    holidays = models.JSONField(_("holidays"), default=list, blank=True, validators=[validate_dates])
    quiet_from = models.TimeField(_("quiet hours start"), null=True, blank=True)
    quiet_until = models.TimeField(_("quiet hours end"), null=True, blank=True)

    urgent_respond = _hours(_("urgent: hours to respond"), 0.25)
    urgent_resolve = _hours(_("urgent: hours to resolve"), 4)
    high_respond = _hours(_("high: hours to respond"), 2)
    high_resolve = _hours(_("high: hours to resolve"), 24)
    normal_respond = _hours(_("normal: hours to respond"), 12)
    normal_resolve = _hours(_("normal: hours to resolve"), 72)
    low_respond = _hours(_("low: hours to respond"), 24)
    low_resolve = _hours(_("low: hours to resolve"), 168)

    class Meta:
        verbose_name = _("order and alert settings")
        verbose_name_plural = _("order and alert settings")

    def __str__(self) -> str:
        return str(self.bot)

    def save(self, **options: Any) -> None:
        super().save(**options)
        if self.staff_group:
            stop_intake(self.staff_group)

    @classmethod
    def of(cls, bot_id: int) -> "DispatchSettings":
        return cls.objects.filter(bot=bot_id).first() or cls(bot_id=bot_id)

    def clean(self) -> None:
        for start, end in (("work_from", "work_until"), ("quiet_from", "quiet_until")):
            times = getattr(self, start), getattr(self, end)
            if times.count(None) == 1:
                raise ValidationError({end: _("Give both the start and the end, or neither.")})
            if times[0] is not None and times[0] == times[1]:
                raise ValidationError({end: _("The end must differ from the start.")})


class Route(models.Model):
    """Sends some tickets elsewhere than the default. One that names both wins, then a category's."""

    settings = models.ForeignKey(DispatchSettings, models.CASCADE, related_name="routes")
    category = models.CharField(_("category"), max_length=50, blank=True)
    building = models.CharField(
        _("building"), max_length=100, blank=True, help_text=_("Such as “building 3”.")
    )
    target = models.ForeignKey(
        OrderTarget, models.PROTECT, related_name="routes", verbose_name=_("send orders to")
    )

    class Meta:
        verbose_name = _("route")
        verbose_name_plural = _("routes")
        ordering = ["id"]

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.category, self.building]))

    def clean(self) -> None:
        if not (self.category or self.building):
            raise ValidationError(_("Name a category, a building, or both."))
