"""No container runs here. Compose reads the file, and its commands run as plain processes."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from graphlib import TopologicalSorter

import pytest

from tests.support.needs import missing
from tests.support.pipeline import eventually
from tests.support.site import ROOT, Redis, Site, postgres_database

SETTINGS = "POSTGRES_PASSWORD='p@ss/w#rd'\nGROUPDESK_TIME_ZONE=Asia/Shanghai\nGROUPDESK_LOG_LEVEL=INFO\n"


def compose_config(folder, settings):
    (folder / ".env").write_text(settings)
    shutil.copy(ROOT / "compose.yaml", folder)
    for command in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            return subprocess.run(
                [*command, "config", "--format=json"], cwd=folder, capture_output=True, text=True
            )
    return missing("Docker Compose is not on PATH; it needs no engine")


@pytest.fixture
def services(tmp_path):
    done = compose_config(tmp_path, SETTINGS)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_there_is_no_default_password(tmp_path):
    refusal = compose_config(tmp_path, "GROUPDESK_TIME_ZONE=UTC")
    assert refusal.returncode
    assert "POSTGRES_PASSWORD" in refusal.stderr


def test_only_the_web_is_published_and_only_to_this_machine(services):
    ports = [(name, port["host_ip"]) for name, each in services.items() for port in each.get("ports", [])]
    assert ports == [("web", "127.0.0.1")]


def test_its_commands_in_its_order_make_a_site_that_the_doctor_passes(services, tmp_path):
    own = {name: each for name, each in services.items() if "build" in each}
    environment = services["web"]["environment"]
    assert (
        environment["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "p@ss/w#rd"
    )
    for each in own.values():
        assert (each["environment"], each["volumes"]) == (environment, services["web"]["volumes"])

    with ExitStack() as stack:
        redis = Redis()
        redis.start()
        stack.callback(redis.stop)
        here = {"DATABASE_URL": stack.enter_context(postgres_database()), "REDIS_URL": redis.url}
        shared = {name: value for name, value in environment.items() if name != "PGPASSWORD"}
        site = stack.enter_context(Site(tmp_path, **shared | here))

        def on_loopback(words):
            return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(site.port)) for word in words]

        def web_is_healthy():
            check = on_loopback(services["web"]["healthcheck"]["test"])
            assert check[:2] == ["CMD", "python"]
            return subprocess.run([sys.executable, *check[2:]], capture_output=True).returncode == 0

        assert not web_is_healthy()
        for name in TopologicalSorter(
            {name: each["depends_on"] for name, each in own.items()}
        ).static_order():
            if name in own:
                command, *arguments = on_loopback(own[name]["command"])
                assert command == "groupdesk"
                (site.run if own[name]["restart"] == "no" else site.start)(*arguments)
        eventually(web_is_healthy, seconds=180)

        site.api.headers["Authorization"] = f"Bearer {site.set_up()}"
        message = site.send("3-201的灯坏了")
        eventually(lambda: f"message={message['id']} reply=1 state=sent" in site.log)
        assert "groupdesk_oldest_waiting_message_seconds 0.0" in site.api.get(f"{site.url}/metrics").text
        site.run("doctor", "--wait=60")
        assert [process.poll() for process in site.processes] == [None] * 4
