from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from bots.models import Bot
from bots.tokens import issue_token


class Command(BaseCommand):
    help = "Prints a new API token. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who or what will use it")
        parser.add_argument("--bot", metavar="SLUG", help="limit it to this bot")

    def handle(self, *, name: str, bot: str | None, **options: Any) -> None:
        try:
            _, secret = issue_token(name=name, bot=None if bot is None else Bot.objects.get(slug=bot))
        except Bot.DoesNotExist:
            raise CommandError(f"There is no bot named {bot!r}.") from None
        except ValidationError as error:
            raise CommandError(f"name: {' '.join(error.messages)}") from None
        self.stdout.write(secret)
