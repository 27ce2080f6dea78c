from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tickets.admin.labels.cases import lessons_from
from tickets.management.commands._bots import bot_named
from tickets.models import Flag, Ticket


class Command(BaseCommand):
    help = "Write what staff decided about tickets and flagged messages as conversations for `evaluate`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument("--bot", metavar="SLUG", help="only this bot's tickets")
        parser.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="reported since")

    def handle(self, *args: Any, file: Path | None, bot: str | None, since: date | None, **_: Any) -> None:
        tickets, flags = Ticket.objects.in_full(), Flag.objects.all()
        if bot:
            tickets = tickets.filter(conversation__bot=bot_named(bot))
            flags = flags.filter(conversation__bot__slug=bot)
        if since:
            tickets = tickets.filter(opened_at__date__gte=since)
            flags = flags.filter(raised_at__date__gte=since)
        lessons = lessons_from(tickets, flags)
        if file is None:
            self.stdout.write(lessons.as_lines(), ending="")
        else:
            try:
                file.write_text(lessons.as_lines(), "utf-8")
            except OSError as error:
                raise CommandError(f"{file} cannot be written: {error.strerror}") from error
        self.stderr.write(f"Labelled conversations: {len(lessons.cases)}", style_func=str)
        if lessons.left_out:
            numbers = ", ".join(f"#{number}" for number in lessons.left_out)
            self.stderr.write(f"Left out, as their messages are gone or too many: {numbers}", style_func=str)
