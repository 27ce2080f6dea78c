"""A whole site in real processes, reached as a user reaches it: by its commands and over HTTP."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import yaml
from django.conf import settings

from tests.support.needs import missing
from tests.support.pipeline import eventually

ROOT = Path(__file__).resolve().parents[2]
POSTGRES_URL = os.environ.get("TEST_DATABASE_URL") or "postgres://127.0.0.1/postgres"
INSTALLED_COMMAND = os.environ.get("TEST_INSTALLED_COMMAND")  # to test a `groupdesk` that pip installed
PASSWORD = "a test's own password"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "GROUPDESK_DATA_DIR": str(self.folder / "data"),
            "GROUPDESK_URL": self.url,
            "GROUPDESK_FETCH_ALLOW": "127.0.0.1",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **environment,
        }
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.command = [INSTALLED_COMMAND] if INSTALLED_COMMAND else [sys.executable, str(ROOT / "manage.py")]
        self.processes = []
        self.api = httpx.Client(base_url=f"{self.url}/api/v1/", timeout=90, trust_env=False)

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [*self.command, *arguments], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code inside the site, with every model imported, and give back what it prints."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def start(self, *arguments):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                [*self.command, *arguments], env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def serve(self, command="serve"):
        self.server = self.start(command, "--port", str(self.port))
        eventually(self._is_ready, seconds=180)

    def _is_ready(self):
        assert self.server.poll() is None, self.log
        try:
            return self.api.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def apply(self, **sections):
        (self.folder / "site.yaml").write_text(yaml.safe_dump(sections, allow_unicode=True))
        self.run("apply", "site.yaml")

    def open(self):
        """Give it an `owner`, a token for `api` and the bot `desk`, and serve it."""
        if self.environment["DATABASE_URL"] or (self.folder / "data").exists():
            token = self.set_up()
        else:
            data, token = first_data_folder()
            shutil.copytree(data, self.folder / "data")
        self.api.headers["Authorization"] = f"Bearer {token}"
        self.serve()

    def set_up(self):
        self.apply(bots={"desk": {"platform": "api", "behavior": {"settle_seconds": 0}}})
        return self.python(
            "from bots.tokens import issue_token;"
            f"User.objects.create_superuser('owner', password={PASSWORD!r});"
            "print(issue_token(name='test')[1])"
        )

    def sign_in(self, page, username="owner", *, url=None):
        page.goto(f"{url or self.url}/admin/login/")
        page.fill("[name=username]", username)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.wait_for_url(lambda url: "/login/" not in url)

    def send(self, text="", *, bot="desk", wait=60, **fields):
        body = {"conversation": "g1", "sender": "amy", "text": text, **fields}
        response = self.api.post(f"bots/{bot}/messages/", params={"wait": wait}, json=body)
        assert response.status_code in (200, 202), response.text
        return response.json()

    def rows(self, route, **filters):
        return (
            self.api.get(f"{route}/", params={"limit": 1000, **filters}).raise_for_status().json()["results"]
        )

    @property
    def log(self):
        path = self.folder / "log"
        return path.read_text() if path.exists() else ""

    def __enter__(self):
        return self

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        self.api.close()

    def __exit__(self, *_):
        self.close()
        print(self.log)  # pytest shows it when the test has failed


@cache
def first_data_folder():
    """Made once by the real commands and then copied, since migrating takes seconds."""
    with Site(tempfile.mkdtemp(dir=settings.DATA_DIR)) as site:
        token = site.set_up()
    return site.folder / "data", token


class Redis:
    """One of the test's own, so that it can be stopped."""

    def __init__(self):
        if not shutil.which("redis-server"):
            missing("redis-server is not on PATH")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        eventually(self._is_listening)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def postgres_database():
    server = urlsplit(POSTGRES_URL)
    try:
        admin = psycopg.connect(
            server._replace(path="/postgres").geturl(), autocommit=True, connect_timeout=5
        )
    except psycopg.OperationalError:
        missing("PostgreSQL does not answer; start it, or set TEST_DATABASE_URL")
    name = f"groupdesk_test_{uuid.uuid4().hex}"
    with admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """An embedded site, shared by a module's tests: give each its own conversation or bot."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.open()
        yield site


@pytest.fixture(scope="module")
def scaled_site(tmp_path_factory):
    """PostgreSQL, Redis, `serve`, `beat` and two `workers`, with short leases."""
    redis = Redis()
    with postgres_database() as database:
        services = {"DATABASE_URL": database, "REDIS_URL": redis.url, "GROUPDESK_LEASE_SECONDS": "6"}
        redis.start()
        try:
            with Site(tmp_path_factory.mktemp("site"), **services) as site:
                site.redis = redis
                site.run("migrate")
                site.workers = [site.start("worker") for _ in range(2)]
                site.start("beat")
                site.open()
                yield site
        finally:
            redis.stop()
