from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.models import Bot
from tickets.intake import evaluation
from tickets.intake.simulation import MemoryDesk
from tickets.pipeline.readers import reader_for
from tickets.site.settings import Site


class Command(BaseCommand):
    help = "Score a reader on labelled conversations. No ticket is saved and nothing is sent."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="JSON lines: docs/intake.md")
        parser.add_argument("--bot", metavar="SLUG", help="use this bot's words, and its model if it has one")
        parser.add_argument("--builtin", action="store_true", help="leave the bot's model out")
        parser.add_argument("--show", type=int, default=10, metavar="N", help="how many failures to print")

    def handle(
        self, *args: Any, files: list[Path], bot: str | None, builtin: bool, show: int, **_: Any
    ) -> None:
        new_desk = self._desk_of(bot, builtin=builtin) if bot else MemoryDesk
        try:
            cases = [case for path in files for case in evaluation.read_cases(path)]
        except evaluation.BadCase as error:
            raise CommandError(error) from error
        if not cases:
            raise CommandError("There is nothing to score: the files are empty.")
        score = evaluation.score(cases, new_desk)
        for failure in score.failures[: max(show, 0)]:
            self.stdout.write(f"{failure}\n\n")
        for group, tally in sorted(score.groups.items()):
            self.stdout.write(f"{group:<22}{tally.right:>6} of {tally.total:<6}{tally.share:>7.1%}")
        if score.fallbacks:
            self.stdout.write(f"Read by the built-in reader because the model failed: {score.fallbacks}")

    def _desk_of(self, slug: str, *, builtin: bool) -> partial[MemoryDesk]:
        if not (bot := Bot.objects.filter(slug=slug).first()):
            raise CommandError(f"There is no bot {slug!r}.")
        site = Site.of_bot(bot)
        return partial(MemoryDesk, site.builtin if builtin else reader_for(bot), site.settings, site.builtin)
