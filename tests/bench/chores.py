"""Times the periodic tasks. This runs inside a site that is not being served.

Each is given the same work whatever the size of the site, so that only the cost of the history differs.
"""

import json
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from bots.models import Conversation
from config.models import Retention

ROUNDS = 10
RECOVERING = 100


def report():
    """Prints each one's least ms as JSON: they are so short that the rest is noise."""
    print(json.dumps({task: _time(import_string(task)) for task in settings.CELERY_BEAT_SCHEDULE}))


def _time(task):
    task()  # what has come due since the history was written
    times = []
    for _ in range(ROUNDS):
        with transaction.atomic():
            _give_work()
            began = time.perf_counter()
            task()
            times.append((time.perf_counter() - began) * 1000)
            transaction.set_rollback(True)
    return min(times)


def _give_work():
    """Some conversations are due to recover. Retention is on, and has caught up."""
    since = timezone.now() - timedelta(seconds=90)
    Conversation.objects.filter(pk__lte=RECOVERING).update(stored_energy=50, recovering_since=since)
    Retention.objects.create(message_days=730, photo_days=730, trace_days=730)
