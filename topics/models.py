from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.models import Bot, ReplyMode, Topic
from topics.base import all_apps

TITLE_LENGTH = 80


def app_choices() -> list[tuple[str, str]]:
    return [(app.id, app.command) for app in all_apps()]


class AppSetting(models.Model):
    """Without one, an app is enabled and answers in its usual way."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="app_settings", verbose_name=_("bot"))
    app = models.CharField(_("command"), max_length=50, choices=app_choices)
    enabled = models.BooleanField(_("enabled"), default=True)
    reply_mode = models.CharField(
        _("where it answers"),
        max_length=10,
        choices=ReplyMode,
        blank=True,
        help_text=_("Leave it empty for the command's usual way."),
    )

    class Meta:
        verbose_name = _("command setting")
        verbose_name_plural = _("command settings")
        constraints = [models.UniqueConstraint(fields=["bot", "app"], name="one_setting_an_app")]

    def __str__(self) -> str:
        return self.get_app_display()


class TopicMapping(models.Model):
    """While it lasts, what is written in the topic goes to the app."""

    topic = models.OneToOneField(Topic, models.CASCADE, related_name="mapping", verbose_name=_("thread"))
    app = models.CharField(_("command"), max_length=50, choices=app_choices)
    title = models.CharField(_("title"), max_length=TITLE_LENGTH, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_active_at = models.DateTimeField(_("last active"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("open thread")
        verbose_name_plural = _("open threads")

    def __str__(self) -> str:
        return self.title

    def expires_at(self, bot: Bot) -> datetime:
        return self.last_active_at + timedelta(minutes=bot.topic_idle_minutes)
