import json
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common.tables import Unreadable
from tickets.imports.replay import text
from tickets.imports.replay.player import Setup, every, play
from tickets.imports.transcripts import files
from tickets.imports.transcripts.dates import Clock, Order
from tickets.imports.transcripts.lines import Transcript
from tickets.management.commands._bots import bot_named
from tickets.pipeline.model_reader import ModelReader


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{name!r} is not a time zone such as Asia/Shanghai") from None


class Command(BaseCommand):
    help = "Show the tickets that an exported chat would have made. Nothing is sent or kept."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        formats = "a WhatsApp, Telegram, Slack, QQ or WeChat export, or a table: docs/operators/replay.md"
        parser.add_argument("file", type=Path, metavar="FILE", help=formats)
        parser.add_argument("--json", action="store_true", help="print the tickets as a JSON list")
        parser.add_argument("--full", action="store_true", help="with --json: also flagged lines and replies")
        parser.add_argument("--model", action="store_true", help="with --bot: read with the bot's model")
        parser.add_argument("--bot", metavar="SLUG", help="use this bot's settings, words, places and staff")
        parser.add_argument("--staff", action="append", default=[], metavar="NAME", help="may be repeated")
        parser.add_argument("--date-order", type=Order, choices=list(Order), help="how to read 07/03/26")
        parser.add_argument("--time-zone", type=zone, metavar="ZONE", help="of the file; default: the site's")
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default="en", help="of the report"
        )

    def handle(self, *args: Any, file: Path, bot: str | None, staff: list[str], **options: Any) -> None:
        self.stderr.style_func = None
        if options["full"] and not options["json"]:
            raise CommandError("--full needs --json.")
        setup = Setup.of(bot_named(bot) if bot else None, staff, with_model=options["model"])
        if options["model"] and not setup.options.provider_id:
            raise CommandError("--model needs --bot, and a bot whose intake has a provider.")
        clock = Clock(options["time_zone"] or timezone.get_default_timezone(), options["date_order"])
        with translation.override(options["language"]), timezone.override(clock.zone):
            progress = every(0.2 if self.stderr.isatty() else 5, self._show_progress)
            replay = play(self._read(file, clock), setup, progress)
            if options["json"]:
                found = replay.as_full_json() if options["full"] else replay.as_json()
                self.stdout.write(json.dumps(found, ensure_ascii=False, indent=2))
                self.stderr.write("\n".join(text.notes(replay)))
            else:
                self.stdout.write("\n".join([*text.report(replay), "", *text.notes(replay)]))
            if isinstance(setup.model, ModelReader) and (failures := setup.model.failures):
                note = _("Messages that the built-in reader read, as the model failed: %(count)d. %(cause)s")
                self.stderr.write(text.plain(note % {"count": len(failures), "cause": failures[0]}))

    def _read(self, file: Path, clock: Clock) -> Transcript:
        try:
            with file.open("rb") as opened:
                return files.read(opened, clock)
        except IsADirectoryError as error:
            raise CommandError(f"{file} is a folder. Zip it, or choose the chat's file in it.") from error
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror or error}") from error
        except Unreadable as error:
            raise CommandError(text.plain(f"{file}: {error}")) from error

    def _show_progress(self, done: int, total: int) -> None:
        line = _("Messages played: %(done)d of %(total)d") % {"done": done, "total": total}
        self.stderr.write(line, ending="\r" if self.stderr.isatty() and done < total else "\n")
