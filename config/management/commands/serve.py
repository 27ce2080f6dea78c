from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, close_old_connections

from config.serving.server import add_address_arguments, listen, serve


class Command(BaseCommand):
    help = "Serves HTTP and WebSockets. Without REDIS_URL it also runs the tasks and platform connections."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        try:
            has_owner = User.objects.filter(is_superuser=True).exists()
        except DatabaseError as error:
            raise CommandError(f"The database is not ready; has `groupdesk migrate` run? {error}") from None
        close_old_connections()
        listener = listen(host, port)
        self.stdout.write(f"Admin:  {settings.PUBLIC_URL}/admin/\nData:   {settings.DATA_DIR}")
        if not has_owner:
            self.stdout.write("Nobody can sign in yet. Run `groupdesk createsuperuser`.")
        self.stdout.flush()
        serve(listener)
