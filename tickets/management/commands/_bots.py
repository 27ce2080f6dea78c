from django.core.management import CommandError

from bots.models import Bot


def bot_named(slug: str) -> Bot:
    if not (bot := Bot.objects.filter(slug=slug).first()):
        raise CommandError(f"There is no bot {slug!r}.")
    return bot
