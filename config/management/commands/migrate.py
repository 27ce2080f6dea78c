from typing import Any

from django.apps import apps
from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import pre_migrate

from config.backup.copies import copy_database
from config.backup.versions import data_version, migration_lock, refuse_newer_data


class Command(migrate.Command):
    help = "Brings the database up to this version. An embedded site's database is copied first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-copy", dest="copy", action="store_false", help="Skips that copy.")

    def handle(self, *args: Any, copy: bool, **options: Any) -> None:
        with migration_lock():
            loader = MigrationLoader(connection)
            refuse_newer_data(loader)
            self.version = data_version(loader)
            site = apps.get_app_config("config")
            if copy:
                pre_migrate.connect(self.copy_first, sender=site)
            try:
                super().handle(*args, **options)
            finally:
                pre_migrate.disconnect(self.copy_first, sender=site)

    def copy_first(self, *, plan: list[Any], **_: Any) -> None:
        if plan and self.version and connection.vendor == "sqlite":
            copy = copy_database(version=self.version)
            # Any command may migrate, and what `token` prints must stand alone.
            self.stderr.write(f"Migrating. The database as it was is kept in {copy}", style_func=str)
