import os
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from config.doctor import Verdict, examine


class Command(BaseCommand):
    help = "Checks the database, broker, workers, providers and platforms, and says how to mend each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--wait", type=float, default=10, metavar="SECONDS", help="for the workers")

    def handle(self, *, wait: float, **options: Any) -> None:
        styles = {
            Verdict.OK: self.style.SUCCESS,
            Verdict.WARNING: self.style.WARNING,
            Verdict.FAILED: self.style.ERROR,
        }
        is_chinese = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh")
        failures = 0
        with translation.override("zh-hans" if is_chinese else "en"):
            for finding in examine(patience=wait):
                failures += finding.verdict is Verdict.FAILED
                verdict = styles[finding.verdict](f"{finding.verdict:4}")
                self.stdout.write(f"{verdict}  {finding.part}: {finding.what}")
                if finding.mend:
                    self.stdout.write(f"      → {finding.mend}")
                self.stdout.flush()
            if failures:
                raise CommandError(_("Checks that failed: %d.") % failures)
