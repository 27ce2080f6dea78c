from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from .bots import Bot


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    DISPATCHER = "dispatcher", _("Dispatcher")
    READ_ONLY = "read_only", _("Read-only")


class Account(User):
    """Django's user, under the name that the desk knows it by."""

    class Meta:
        proxy = True
        verbose_name = _("staff account")
        verbose_name_plural = _("staff accounts")

    def __str__(self) -> str:
        return self.first_name or self.username


class Access(models.Model):
    """An account's role. A superuser is an owner of every bot, with or without this row."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="access")
    role = models.CharField(max_length=10, choices=Role)
    # Not "no bots means all": deleting somebody's only bot must not show them the rest.
    all_bots = models.BooleanField(default=False)
    bots = models.ManyToManyField(Bot, related_name="+", blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_role_display()
