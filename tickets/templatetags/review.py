from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

register = template.Library()

MINUTE, HOUR, DAY = 60, 3600, 86400


@register.filter
def short_span(seconds: float | None) -> str:
    if seconds is None:
        return "—"
    if seconds < 1.5 * HOUR:
        return _("%(count)d min") % {"count": max(round(seconds / MINUTE), 0)}
    if seconds < 2 * DAY:
        return _("%(count)d h") % {"count": round(seconds / HOUR)}
    return _("%(count)d days") % {"count": round(seconds / DAY)}


@register.filter
def short_ago(then: datetime) -> str:
    seconds = (timezone.now() - then).total_seconds()
    return _("just now") if seconds < MINUTE else _("%(span)s ago") % {"span": short_span(seconds)}
