"""The `groupdesk` command: Django's own, with a data folder that looks after itself."""

import sys

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

NEED_NO_TABLES = {
    "check",
    "collectstatic",
    "compilemessages",
    "demo",
    "help",
    "makemessages",
    "makemigrations",
    "migrate",
    "showmigrations",
    "spectacular",
    "version",
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command not in NEED_NO_TABLES and not command.startswith("-"):
        django.setup()
        if connection.vendor == "sqlite":
            migrate_data_folder()
    execute_from_command_line()


def migrate_data_folder() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
