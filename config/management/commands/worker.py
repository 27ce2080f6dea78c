from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from ._celery import run_celery


class Command(BaseCommand):
    help = "Runs tasks for a site that is scaled out. Start as many as you need."

    def add_arguments(self, parser: CommandParser) -> None:
        queues = ",".join(settings.CELERY_TASK_QUEUES)
        parser.add_argument("--queues", default=queues, help="default: %(default)s")

    def handle(self, *, queues: str, **options: Any) -> None:
        run_celery("--quiet", "worker", f"--queues={queues}", "--without-heartbeat", "--without-gossip")
