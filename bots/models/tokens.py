from django.db import models
from django.utils.translation import gettext_lazy as _

from .bots import Bot


class ApiToken(models.Model):
    name = models.CharField(_("name"), max_length=100, help_text=_("Who or what uses it."))
    bot = models.ForeignKey(
        Bot,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tokens",
        verbose_name=_("limited to bot"),
        help_text=_("Leave empty for a token that reaches every bot."),
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(_("begins with"), max_length=10, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name

    @property
    def scope(self) -> str:
        """The slug of the only bot that it may see, or "" for all."""
        return self.bot.slug if self.bot else ""
