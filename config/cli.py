"""The `groupdesk` command: Django's own, with a data folder that looks after itself."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import django
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import Timeout
from platformdirs import user_data_path

from config.backup.versions import check_database, is_behind, migration_lock, refuse_newer_data
from config.broker import load_broker

NEED_NO_TABLES = {
    "check",
    "collectstatic",
    "compilemessages",
    "help",
    "makemessages",
    "makemigrations",
    "showmigrations",
    "spectacular",
    "version",
}
TAKE_THE_TABLES_AS_THEY_ARE = {"backup", "migrate", "restore"}
CHECK_THE_DATABASE_THEMSELVES = {"doctor", "worker"}
NEED_THE_BROKER = {"beat", "connect", "serve", "worker"}
CHECK_THE_KEY_THEMSELVES = {"doctor", "forget_secrets", "worker"}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # or a name in Chinese would end a command in an ASCII locale
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A thread waits this long after every statement while another reads a long text. Python's own is 5 ms.
    sys.setswitchinterval(0.0005)
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "demo":
        use_demo_folder()
    needs_no_site = command == "replay" and not any(each.startswith("--b") for each in sys.argv)  # --bot
    if command in NEED_NO_TABLES | TAKE_THE_TABLES_AS_THEY_ARE or command.startswith("-") or needs_no_site:
        execute_from_command_line()
        return
    try:
        with hold_the_key():
            django.setup()
            if command in NEED_THE_BROKER:
                load_broker()
            if connection.vendor == "sqlite":
                migrate_data_folder()
            elif command not in CHECK_THE_DATABASE_THEMSELVES:
                check_database()
            if command not in CHECK_THE_KEY_THEMSELVES:
                check_the_key()
            execute_from_command_line()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")


def use_demo_folder() -> None:
    """Before the settings are read, so that the demo cannot touch a real site."""
    site = Path(os.environ.get("GROUPDESK_DATA_DIR") or user_data_path("groupdesk"))
    os.environ.update(GROUPDESK_DATA_DIR=str(site / "demo"), DATABASE_URL="", REDIS_URL="")


def hold_the_key() -> AbstractContextManager[Any]:
    from config.settings.environment import key_is_given, key_lock  # which settles the data folder

    try:
        return nullcontext() if key_is_given() else key_lock().acquire_read(blocking=False)
    except Timeout:
        raise CommandError("This site is being restored. Try again when that has finished.") from None


def check_the_key() -> None:
    from config.secret_key import refuse_another_key  # which needs the models

    refuse_another_key()


def migrate_data_folder() -> None:
    with migration_lock():
        loader = MigrationLoader(connection)
        refuse_newer_data(loader)
        if is_behind(loader):
            call_command("migrate", interactive=False, verbosity=0)
