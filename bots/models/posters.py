import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from .bots import Bot


def new_poster_key() -> str:
    return secrets.token_urlsafe(9)  # short, for a QR code that scans from a distance


class Poster(models.Model):
    """A QR code on a wall. Whoever scans it gets a web chat of their own with the desk."""

    bot = models.ForeignKey(
        Bot,
        models.CASCADE,
        related_name="posters",
        limit_choices_to={"platform": "web"},
        verbose_name=_("bot"),
        help_text=_("A bot whose platform is the web chat."),
    )
    place = models.CharField(
        _("where it hangs"),
        max_length=100,
        blank=True,
        help_text=_("Such as “building 3 lobby”. It is filled in for whoever scans the poster."),
    )
    key = models.CharField(max_length=20, unique=True, default=new_poster_key, editable=False)

    class Meta:
        verbose_name = _("QR poster")
        verbose_name_plural = _("QR posters")

    def __str__(self) -> str:
        return self.place or str(self.bot)
