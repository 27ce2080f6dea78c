import signal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.backup.dump import back_up


class Command(BaseCommand):
    help = "Writes the whole site to one file, photos and secret key included. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *, file: Path, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
        manifest = back_up(path=file)
        self.stdout.write(f"Wrote {file}: {manifest.summary}.")
        self.stdout.write("It holds every secret and all personal data, unencrypted. Keep it private.")
        if not manifest.migrations:
            self.stderr.write("There is no site here yet. Are GROUPDESK_DATA_DIR and DATABASE_URL right?")
        if missing := manifest.missing_files:
            self.stderr.write(
                f"Left out, as the storage no longer has them: {len(missing):,} files, such as {missing[0]}"
            )
