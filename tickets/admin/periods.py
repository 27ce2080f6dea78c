"""A range of days, as the ticket list and the report take it: `?from=2026-11-01&to=2026-11-30`."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tickets.pages.forms import DAY_INPUT

DAY = timedelta(days=1)
EARLIEST, LATEST = date(2000, 1, 1), date(2200, 1, 1)


def midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time()))


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> Self:
        first = day.replace(day=1)
        return cls(first, (first + 31 * DAY).replace(day=1) - DAY)

    @classmethod
    def months(cls, count: int) -> list[Self]:
        """This one first."""
        months = [cls.month_of(timezone.localdate())]
        while len(months) < count:
            months.append(cls.month_of(months[-1].first - DAY))
        return months

    def __str__(self) -> str:
        if self == self.month_of(self.first):
            return date_format(self.first, "YEAR_MONTH_FORMAT")
        return f"{date_format(self.first)} – {date_format(self.last)}"

    @property
    def before(self) -> "Period":
        """As many calendar months, if it is whole months, and else as many days."""
        last = self.first - DAY
        if self.first.day != 1 or (self.last + DAY).day != 1:
            return Period(last - (self.last - self.first), last)
        start, end = (12 * day.year + day.month - 1 for day in (self.first, self.last + DAY))
        year, month = divmod(start - (end - start), 12)
        return Period(date(year, month + 1, 1), last)

    @property
    def reported(self) -> Q:
        return Q(opened_at__gte=midnight(self.first), opened_at__lt=midnight(self.last + DAY))

    @property
    def query(self) -> dict[str, str]:
        return {"from": self.first.isoformat(), "to": self.last.isoformat()}


class PeriodForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        limits = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]
        for name, label in (("from", _("Reported from")), ("to", _("up to and including"))):
            self.fields[name] = forms.DateField(
                label=label, required=False, validators=limits, widget=DAY_INPUT
            )

    def clean(self) -> None:
        if self.period.first > self.period.last:
            raise ValidationError(gettext("The last day lies before the first."))

    @property
    def period(self) -> Period:
        return Period(self.cleaned_data.get("from") or EARLIEST, self.cleaned_data.get("to") or LATEST)
