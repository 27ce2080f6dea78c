"""A PostgreSQL server of a test's own, so that it can be stopped."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.needs import missing
from tests.support.pipeline import eventually
from tests.support.site import free_port


def programs():
    """Debian keeps them off the path."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        missing("PostgreSQL's initdb is not on PATH")
    return found[-1].parent


class Postgres:
    def __init__(self):
        self.programs = programs()
        self.port = free_port()
        self.url = f"postgres://groupdesk@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="groupdesk-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=groupdesk", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self._run("initdb", *options).wait() == 0, "initdb failed"
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self.process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F")
        eventually(self._answers, seconds=120)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def crash(self):
        """No checkpoint is written, so the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def connect(self):
        return psycopg.connect(self.url, autocommit=True, connect_timeout=5)

    def _answers(self):
        assert self.process.poll() is None, "PostgreSQL did not start"
        try:
            with self.connect():
                return True
        except psycopg.OperationalError:
            return False

    def _run(self, program, *options):
        command = [self.programs / program, "-D", self.folder, *options]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, user=self.user, cwd=self.folder, **quiet)
