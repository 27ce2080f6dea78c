"""A site to measure, in either way to run."""

import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager

import psutil
import psycopg

from tests.support.pipeline import eventually
from tests.support.site import Redis, Site, postgres_database


class MeasuredSite(Site):
    @property
    def database_url(self):
        return self.environment["DATABASE_URL"]

    def query(self, sql):
        """One value, straight from the database, so that asking costs the site nothing."""
        return self.database.execute(sql).fetchone()[0]

    def wait_until_handled(self):
        """The messages that it has by now."""
        last = self.query("SELECT max(id) FROM bots_message")
        waiting = f"SELECT count(*) FROM bots_message WHERE state = 'queued' AND id + 0 <= {last}"
        eventually(lambda: not self.query(waiting), seconds=600)

    def cpu_seconds(self):
        """Of groupdesk's own processes, without PostgreSQL and Redis."""
        return sum(times.user + times.system for times in (each.cpu_times() for each in self._running()))

    def mebibytes(self):
        return sum(each.memory_info().rss for each in self._running()) / 2**20

    def _running(self):
        return [psutil.Process(process.pid) for process in self.processes]

    def start_all(self):
        """Returns the seconds until a first message has been handled."""
        began = time.perf_counter()
        if self.environment["REDIS_URL"]:
            self.start("worker")
            self.start("beat")
        self.serve()
        assert self.send("hello", conversation="start")["status"] != "QUEUED"
        return time.perf_counter() - began

    def connect(self):
        if self.database_url:
            self.database = psycopg.connect(self.database_url, autocommit=True)
        else:
            self.database = sqlite3.connect(self.folder / "data/groupdesk.sqlite3", check_same_thread=False)
        return closing(self.database)


@contextmanager
def stopped_site(mode, *, folder=None, database=None):
    """Migrated, in a folder and a database of its own unless they are given."""
    with ExitStack() as stack:
        folder = folder or stack.enter_context(tempfile.TemporaryDirectory(prefix="groupdesk-bench-"))
        services = {}
        if mode == "scaled":
            redis = Redis()
            redis.start()
            stack.callback(redis.stop)
            database = database or stack.enter_context(postgres_database())
            services = {"DATABASE_URL": database, "REDIS_URL": redis.url}
        site = stack.enter_context(MeasuredSite(folder, **services))
        site.run("migrate")
        stack.enter_context(site.connect())
        yield site


@contextmanager
def running_site(mode, **sections):
    """With the bot `desk`, and whatever else these sections of a site file name."""
    with stopped_site(mode) as site:
        site.api.headers["Authorization"] = f"Bearer {site.set_up()}"
        if sections:
            site.apply(**sections)
        site.seconds_to_start = site.start_all()
        yield site


def chat_bot(model, **fields):
    """The sections of a site file for `chat`, a passive bot that only talks."""
    behavior = {"message_handler_type": "passive", "settle_seconds": 0}
    return {
        "providers": {"main": {"base_url": model.url, "model": "fake", "timeout_seconds": 110}},
        "agents": {"helper": {"provider": "main"}},
        "bots": {"chat": {"agent": "helper", "behavior": behavior, "intake": {"enabled": False}, **fields}},
    }
