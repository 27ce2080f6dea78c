from typing import Any

from django.core.management import BaseCommand, CommandParser

from bots.models import Queue

from ._celery import run_celery


class Command(BaseCommand):
    help = "Runs tasks for a site that is scaled out. Start as many as you need."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(Queue), help="default: %(default)s")

    def handle(self, *, queues: str, **options: Any) -> None:
        run_celery("--quiet", "worker", f"--queues={queues}", "--without-heartbeat", "--without-gossip")
