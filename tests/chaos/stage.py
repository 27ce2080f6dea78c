"""A site in real processes, with the services and stand-ins around it."""

import itertools
import json
import random
import re
import time
from contextlib import ExitStack, closing, contextmanager

from tests.chaos.traffic import LINE, PATIENCE_SECONDS, TROUBLES
from tests.fakes.model import FakeModel, Reply
from tests.fakes.orders import Receiver, running
from tests.fakes.platforms.onebot import OneBot
from tests.support.pipeline import eventually
from tests.support.postgres import Postgres
from tests.support.site import Redis, Site


class SlowReceiver(Receiver):
    """It takes a moment, so that faults meet orders in flight."""

    def finish_request(self, *request):
        time.sleep(0.1)
        super().finish_request(*request)

    def handle_error(self, *_):
        """Its callers get killed."""


class Stage:
    def __init__(self, stack, folder, seed, lease):
        self.stack, self.folder, self.lease = stack, folder, lease
        self.random = random.Random(seed)
        self.model = stack.enter_context(FakeModel())
        self.model.default = answer
        self.receiver = stack.enter_context(running(SlowReceiver()))
        self.qq = stack.enter_context(OneBot())
        self.workers = []
        self._numbers = itertools.count()

    def open_embedded(self):
        self._new_site()
        self._open()

    def open_scaled_out(self):
        self.redis = Redis()
        self.postgres = self.stack.enter_context(Postgres())
        self.redis.start()
        self.stack.callback(self.redis.stop)
        self._new_site(DATABASE_URL=self.postgres.url, REDIS_URL=self.redis.url)
        self.site.run("migrate")
        self.start_worker()
        self.start_worker()
        self.beat = self.site.start("beat")
        self._open()

    def start_worker(self):
        """PostgreSQL knows its connections by its `name`."""
        name = self.site.environment["PGAPPNAME"] = f"worker{next(self._numbers)}"
        self.workers.append(self.site.start("worker"))
        self.workers[-1].name = name
        del self.site.environment["PGAPPNAME"]

    def wait_for_workers(self):
        """Until each is at work, which is when it opens a connection."""
        names = {(worker.name,) for worker in self.workers}
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self.postgres.connect() as database:
            connected = "SELECT application_name FROM pg_stat_activity"
            while not names <= set(database.execute(connected)):
                assert all(worker.poll() is None for worker in self.workers), "a worker died by itself"
                assert time.monotonic() < deadline, "a worker never took up work"
                time.sleep(0.3)

    def _new_site(self, **services):
        self.folder.mkdir()
        limits = {"GROUPDESK_LEASE_SECONDS": str(self.lease), "GROUPDESK_ORDER_SECONDS": str(self.lease)}
        self.site = self.stack.enter_context(closing(Site(self.folder, **limits, **services)))

    def _open(self):
        self.site.open()
        crew = {"kind": "webhook", "url": self.receiver.url, "secret": self.receiver.secret}
        orders = {"enabled": True, "target": "crew", "hold_seconds": 1}
        desk = {"platform": "api", "behavior": {"settle_seconds": 0}, "order": orders}
        self.site.apply(
            providers={"main": {"base_url": self.model.url, "model": "fake", "timeout_seconds": self.lease}},
            agents={"helper": {"provider": "main"}},
            order_targets={"crew": crew},
            bots={
                "desk": desk,
                "reader": {**desk, "intake": {"provider": "main"}},
                "qq": {
                    "platform": "onebot",
                    "credentials": self.qq.credentials(),
                    "agent": "helper",
                    "behavior": {"message_handler_type": "passive", "energy_cost": 0},
                    "intake": {"enabled": False},
                },
            },
        )
        self.qq.attach(self.site.url, "qq")
        eventually(lambda: self.qq.is_connected)


@contextmanager
def staged(*, scaled_out, folder, seed, lease):
    with ExitStack() as stack:
        stage = Stage(stack, folder, seed, lease)
        (stage.open_scaled_out if scaled_out else stage.open_embedded)()
        yield stage


def answer(request):
    """As the agent, it repeats the last line that it was shown. As the reader, it reads."""
    is_reader = '"new_messages"' in request.last_text
    content = reading(json.loads(request.last_text)) if is_reader else [LINE.findall(request.text)[-1]]
    return Reply(json.dumps(content), delay=0.3)


def reading(question):
    texts = [message["text"] for message in question["new_messages"]]
    places = re.findall(r"\d+-\d+", " ".join(texts))
    location = places[-1] if places else None
    if texts[0] in TROUBLES:
        return {"faults": [{"intent": "repair", "description": texts[0], "location": location}]}
    return {"faults": [], "location": location, "act": "correct" if "不对" in texts[0] else "none"}
