import signal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from bots.models import Delivery, Message, Reply
from config.backup.restore import restore
from tickets.models import Alert, Order


class Command(BaseCommand):
    help = "Reads a backup into an empty site, on either database, and brings it up to this version."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
        manifest = restore(path=file)
        moment = timezone.localtime(manifest.taken_at)
        self.stdout.write(f"Restored the site as of {moment:%Y-%m-%d %H:%M:%S %Z}: {manifest.summary}.")
        unsent = [Delivery.State.PENDING, Delivery.State.SENDING]
        waiting = {
            "messages": Message.objects.filter(state=Message.State.QUEUED).count(),
            "replies": Reply.objects.filter(state__in=unsent).count(),
            "orders": Order.objects.filter(state__in=unsent).count(),
            "alerts": Alert.objects.filter(state__in=unsent).count(),
        }
        if any(waiting.values()):
            counts = ", ".join(f"{kind} {count:,}" for kind, count in waiting.items() if count)
            self.stdout.write(f"Waiting then, and taken up again when the site starts: {counts}.")
        self.stdout.write("Stop the old site before you start this one: both would answer the same groups.")
