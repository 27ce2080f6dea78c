from django.conf import settings
from django.core.management import CommandError

from config.celery import app


def run_celery(*arguments: str) -> None:
    if settings.EMBEDDED:
        raise CommandError("Without REDIS_URL, `groupdesk serve` runs the tasks itself.")
    app.start(list(arguments))
