"""Runs Schemathesis on a site of its own. Options other than `--sqlite` go to `schemathesis run`."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fakes.model import FakeModel  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.site import Redis, Site  # noqa: E402

CONFIG = Path(__file__).with_name("schemathesis.toml")


def fill(site):
    """So that small ids find tickets, messages, replies and runs."""
    with FakeModel() as model:
        model.default = ["Hello"]
        site.apply(
            providers={"main": {"base_url": model.url, "model": "fake"}},
            agents={"helper": {"provider": "main"}},
            bots={"desk": {"agent": "helper"}},
        )
        site.send("tell me a joke", mentioned=True)
    for number in range(1, 6):
        ticket = site.send(f"{number}-201的灯坏了", sender=f"s{number}")["ticket"]
        site.api.post(f"tickets/{ticket}/take/", json={"reference": str(number)}).raise_for_status()


with ExitStack() as stack:
    options = [option for option in sys.argv[1:] if option != "--sqlite"]
    database = "" if "--sqlite" in sys.argv else stack.enter_context(Postgres()).url
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    site = stack.enter_context(Site(folder, DATABASE_URL=database))
    site.run("migrate")
    site.open()
    fill(site)

    # From here on it has no worker, so no made-up link is ever fetched.
    redis = Redis()
    redis.start()
    stack.callback(redis.stop)
    site.server.terminate()
    site.server.wait()
    site.environment["REDIS_URL"] = redis.url
    site.serve()

    command = ["schemathesis", "--config-file", CONFIG, "run", f"{site.url}/api/v1/schema/", *options]
    token = f"Authorization: {site.api.headers['Authorization']}"
    sys.exit(subprocess.run([*command, "--header", token], cwd=site.folder).returncode)
