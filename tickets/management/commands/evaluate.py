from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tickets.intake import evaluation
from tickets.intake.evaluation.days import desk_for
from tickets.intake.evaluation.scores import Tally
from tickets.intake.simulation import MemoryDesk
from tickets.management.commands._bots import bot_named
from tickets.pipeline.readers import reader_for
from tickets.site.settings import Site

A_JOB = ("extra tickets", "posts")  # these are no shares


class Command(BaseCommand):
    help = "Score a reader on labelled days or conversations. No ticket is saved and nothing is sent."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        formats = "a day (.json), a folder of days, or conversations (.jsonl): docs/operators/measuring.md"
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=formats)
        parser.add_argument("--bot", metavar="SLUG", help="use this bot's words, and its model if it has one")
        parser.add_argument("--builtin", action="store_true", help="leave the bot's model out")
        parser.add_argument("--show", type=int, default=10, metavar="N", help="how many failures to print")

    def handle(
        self, *args: Any, files: list[Path], bot: str | None, builtin: bool, show: int, **_: Any
    ) -> None:
        new_desk = self._desk_of(bot, builtin=builtin) if bot else None
        of_days = [path for path in files if path.is_dir() or path.suffix == ".json"]
        try:
            days = [day for path in of_days for day in evaluation.read_days(path)]
            cases = [case for path in files if path not in of_days for case in evaluation.read_cases(path)]
        except evaluation.BadCase as error:
            raise CommandError(error) from error
        if not (days or cases):
            raise CommandError("There is nothing to score: the files are empty.")
        if cases:
            self._print(evaluation.score(cases, new_desk or MemoryDesk), show, self._list)
        if days:
            score = evaluation.score_days(days, lambda day: new_desk() if new_desk else desk_for(day))
            self._print(score, show, self._table)

    def _desk_of(self, slug: str, *, builtin: bool) -> partial[MemoryDesk]:
        bot = bot_named(slug)
        site = Site.of_bot(bot)
        return partial(MemoryDesk, site.builtin if builtin else reader_for(bot), site.settings, site.builtin)

    def _print(self, score: evaluation.Score, show: int, figures: Callable[[dict[str, Tally]], None]) -> None:
        for failure in score.failures[: max(show, 0)]:
            self.stdout.write(f"{failure}\n\n")
        figures(score.groups)
        if score.fallbacks:
            self.stdout.write(f"Read by the built-in reader because the model failed: {score.fallbacks}")

    def _list(self, groups: dict[str, Tally]) -> None:
        for group, tally in sorted(groups.items()):
            self.stdout.write(f"{group:<22}{_figure(group, tally)}")

    def _table(self, groups: dict[str, Tally]) -> None:
        self.stdout.write(f"{'':<22}{'Chinese':>23}{'English':>23}{'Both':>23}")
        for measure in sorted({group.partition("/")[0] for group in groups}):
            zh, en = (groups.get(f"{measure}/{language}", Tally()) for language in ("zh", "en"))
            both = Tally(zh.count + en.count, zh.total + en.total)
            self.stdout.write(f"{measure:<22}{''.join(_figure(measure, each) for each in (zh, en, both))}")


def _figure(measure: str, tally: Tally) -> str:
    return f"{tally.count:>6} of {tally.total:<6}{tally.share:>7{'.2f' if measure in A_JOB else '.1%'}}"
