from typing import Any

from django.core.management import BaseCommand

from ._celery import run_celery


class Command(BaseCommand):
    help = "Schedules the periodic tasks of a site that is scaled out. Start one."

    def handle(self, **options: Any) -> None:
        run_celery("--quiet", "beat")
