from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.sitefile.parser import MAX_BYTES, read_site_file
from config.sitefile.section import SiteFileError
from config.sitefile.site import apply_site
from config.sitefile.typos import likely_slip


class Command(BaseCommand):
    help = "Creates or updates what a site file names, all or nothing. A running server uses it at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                content = source.read(MAX_BYTES + 1)
            site = apply_site(read_site_file(content))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except SiteFileError as error:
            raise CommandError(f"Nothing was changed. {error}{likely_slip(content)}") from None
        for section, entries in site:
            if entries:
                self.stdout.write(f"{section}: {', '.join(entries)}")
