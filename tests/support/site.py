"""A whole site in real processes, reached as a user reaches it: by its commands and over HTTP."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from tests.support.databases import UNDER_PYTEST, migrated_sqlite_file, postgres_database
from tests.support.kept import ROOT, kept_folder, source_hash
from tests.support.needs import missing
from tests.support.pipeline import eventually

INSTALLED_COMMAND = os.environ.get("TEST_INSTALLED_COMMAND")  # to test a `groupdesk` that pip installed
SETTINGS = "tests.support.site_settings" if UNDER_PYTEST and not INSTALLED_COMMAND else "config.settings"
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
            "DJANGO_SETTINGS_MODULE": SETTINGS,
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
        if INSTALLED_COMMAND or self.environment["DATABASE_URL"] or (self.folder / "data").exists():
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


def first_data_folder():
    """Made by the real commands, once for each state of the source, and then copied."""

    def fill(folder):
        (folder / "data").mkdir(mode=0o700)
        shutil.copy(migrated_sqlite_file(), folder / "data")
        with Site(folder) as site:
            (folder / "token").write_text(site.set_up())

    folder = kept_folder(f"site-{source_hash()}", fill)
    return folder / "data", (folder / "token").read_text()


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
    with postgres_database(migrated=not INSTALLED_COMMAND) as database:
        services = {"DATABASE_URL": database, "REDIS_URL": redis.url, "GROUPDESK_LEASE_SECONDS": "6"}
        redis.start()
        try:
            with Site(tmp_path_factory.mktemp("site"), **services) as site:
                site.redis = redis
                if INSTALLED_COMMAND:
                    site.run("migrate")
                site.workers = [site.start("worker") for _ in range(2)]
                site.start("beat")
                site.open()
                yield site
        finally:
            redis.stop()
