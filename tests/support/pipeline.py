"""The real pipeline, with the test's own thread in the place of the worker."""

import io
import time
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone
from PIL import Image
from rest_framework.test import APIClient

from bots import rates
from bots.inbox.arrival import accept
from bots.inbox.incoming import Incoming, IncomingFile
from bots.lanes.drain import take_turn
from bots.models import Bot, Lane, Queue
from bots.tokens import issue_token


def drain():
    """Do all the work that is due, on every queue."""
    while any([take_turn(queue) for queue in Queue]):  # noqa: C419
        pass


def drain_without_pauses(rounds=5):
    """Also the retries of failed messages, as if their pauses were over."""
    for _ in range(rounds):
        Lane.objects.update(due_at=timezone.now() - timedelta(seconds=1))
        drain()


def receive(bot, text="", *, sender="amy", conversation="g1", photos=(), **fields):
    """Accept a message and leave it waiting. `photos` are bytes."""
    files = [IncomingFile(data=data) for data in photos]
    incoming = Incoming(conversation=conversation, sender=sender, text=text, **{"files": files, **fields})
    return accept(bot=bot, incoming=incoming)


def send(bot, text="", **fields):
    """Accept a message, do the work, and give it back as it is then."""
    message = receive(bot, text, **fields)
    drain()
    message.refresh_from_db()
    return message


def picture(shade=0, size=(32, 32), kind="PNG"):
    """Each shade is a different file."""
    file = io.BytesIO()
    Image.new("RGB", size, (shade * 37 % 256, 90, 160)).save(file, kind)
    return file.getvalue()


def eventually(condition, seconds=60):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


@pytest.fixture
def bot(transactional_db):
    cache.clear()
    rates.counts_in.cache_clear()
    return Bot.objects.create(slug="desk", platform="api", settle_seconds=0)


@pytest.fixture
def api(bot):
    """A REST client with a token for every bot."""
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(name='test')[1]}")
    return client
