from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .bots import Bot


class Connection(models.Model):
    """How a bot's link to its platform is doing, and the lease that keeps it to one process."""

    bot = models.OneToOneField(Bot, models.CASCADE, primary_key=True, related_name="connection")
    holder = models.CharField(max_length=32, default="")
    leased_until = models.DateTimeField(default=timezone.now)
    is_up = models.BooleanField(default=False)  # as its holder last said; true only while the lease lasts
    since = models.DateTimeField(default=timezone.now)
    own_id = models.CharField(max_length=255, default="", db_default="")  # the bot's account, once known
    alerted = models.BooleanField(default=False)  # of this outage
    error = models.TextField(_("last error"), blank=True)
    error_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("connection")
        verbose_name_plural = _("connections")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.bot)
