"""The `groupdesk` command: Django's own, with a data folder that looks after itself."""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from platformdirs import user_data_path

NEED_NO_TABLES = {
    "check",
    "collectstatic",
    "compilemessages",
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
    if command == "demo":
        use_demo_folder()
    if command not in NEED_NO_TABLES and not command.startswith("-"):
        django.setup()
        if connection.vendor == "sqlite":
            migrate_data_folder()
    execute_from_command_line()


def use_demo_folder() -> None:
    """Before the settings are read, so that the demo cannot touch a real site."""
    site = Path(os.environ.get("GROUPDESK_DATA_DIR") or user_data_path("groupdesk"))
    os.environ.update(GROUPDESK_DATA_DIR=str(site / "demo"), DATABASE_URL="", REDIS_URL="")


def migrate_data_folder() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
