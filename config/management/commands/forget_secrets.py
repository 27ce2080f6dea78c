from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.secret_key import forget, key_trouble, unreadable_secrets


class Command(BaseCommand):
    help = "For a site whose secret key is lost for good: empties the secrets that were stored under it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--yes", action="store_true", help="Without it, they are only listed.")

    def handle(self, *, yes: bool, **options: Any) -> None:
        if not key_trouble():
            self.stdout.write("The secret key opens every secret. There is nothing to forget.")
            return
        secrets = unreadable_secrets()
        self.stdout.write(f"Secrets that cannot be read: {len(secrets)}")
        for secret in secrets:
            self.stdout.write(f"  {secret}")
        if not yes:
            raise CommandError(
                "Nothing was changed. Add --yes to empty these and go on under a new key. Tickets and "
                "messages stay. Everyone signs in again, and the photo links that were sent stop working."
            )
        forget(secrets)
        self.stdout.write("The site can start. Enter them again, with `groupdesk apply` or in the admin.")
