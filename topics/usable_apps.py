"""How each bot has set its apps."""

from bots.models import Bot
from topics.base import App, all_apps
from topics.models import AppSetting


def usable_apps(bot: Bot) -> list[App]:
    disabled = set(bot.app_settings.filter(enabled=False).values_list("app", flat=True))
    return [app for app in all_apps() if app.id not in disabled and app.available(bot)]


def reply_mode_if_usable(bot: Bot, app: App) -> str | None:
    """The bot's setting for the app, else the app's own, else the bot's. None if the bot cannot use it."""
    setting = bot.app_settings.filter(app=app.id).first() or AppSetting()
    if not (setting.enabled and app.available(bot)):
        return None
    return setting.reply_mode or app.reply_mode or bot.reply_mode
