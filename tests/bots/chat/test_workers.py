"""PostgreSQL, Redis, beat and two worker processes."""

import json
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fakes.model import FakeModel
from tests.support.pipeline import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(scaled_site):
    def chatty(**behavior):
        return {"platform": "api", "agent": "helper", "behavior": behavior}

    with FakeModel() as server:
        scaled_site.apply(
            providers={"main": {"base_url": server.url, "model": "fake"}},
            agents={"helper": {"provider": "main"}},
            bots={
                "talker": chatty(energy_recovery_rate=0),
                "rested": chatty(energy_cost=100, energy_recovery_rate=100, energy_recovery_interval=1),
            },
        )
        yield server


def unanswered(request):
    """The numbered lines after the bot's last words."""
    roles = [message["role"] for message in request.messages]
    start = max(index for index, role in enumerate(roles) if role != "user") + 1
    return re.findall(r"\b[a-z]+-\d+", "\n".join(request.texts[start:]))


def replies(site, group):
    return [reply["text"] for reply in site.rows("replies", conversation=group)]


def energy(site, group):
    return site.rows("conversations", conversation=group)[0]["energy"]


def test_one_run_at_a_time_and_every_message_is_answered_once(scaled_site, server):
    running, overlaps, lock = Counter(), [], threading.Lock()

    def answer(request):
        lines = unanswered(request)
        group = lines[0].partition("-")[0]
        with lock:
            running[group] += 1
            overlaps.append(running[group] > 1)
        time.sleep(0.3)
        with lock:
            running[group] -= 1
        return [json.dumps(lines)]

    def write(group, number):
        fields = {"conversation": group, "sender": f"s{number % 5}", "mentioned": True}
        return scaled_site.send(f"{group}-{number}", bot="talker", wait=0, **fields)["id"]

    server.default = answer
    groups = ["red", "blue"]
    with ThreadPoolExecutor(6) as pool:
        ids = list(pool.map(write, groups * 20, [number // 2 for number in range(40)]))
    for id in ids:
        eventually(lambda id=id: scaled_site.api.get(f"messages/{id}/").json()["status"] == "REPLIED")

    for group in groups:

        def answered(group=group):
            return sorted(line for text in replies(scaled_site, group) for line in json.loads(text))

        eventually(lambda: len(answered()) >= 20)
        assert answered() == sorted(f"{group}-{number}" for number in range(20))
        assert energy(scaled_site, group) == 100 - len(replies(scaled_site, group))
    assert not any(overlaps)


def test_a_command_is_answered_while_the_model_thinks(scaled_site, server):
    server.default, before = ["ok"], len(server.requests)
    with server.held():
        scaled_site.send("hello", bot="talker", conversation="slow", wait=0)
        server.wait_for(before + 1)
        assert scaled_site.send("/time", bot="talker", conversation="slow")["status"] == "REPLIED"
    eventually(lambda: "ok" in replies(scaled_site, "slow"))


def test_beat_writes_down_the_recovery(scaled_site, server):
    server.default = ["ok"]
    scaled_site.send("hello", bot="rested", conversation="rest")
    log = "print(*EnergyChange.objects.filter(conversation__external_id='rest').order_by('id'), sep=',')"
    eventually(lambda: scaled_site.python(log) == "-100 Spent on an answer,+100 Recovered over time")


def test_workers_killed_during_a_run_cost_one_answer_and_one_charge(scaled_site, server):
    server.default, before = ["ok"], len(server.requests)
    with server.held():
        scaled_site.send("hello", bot="talker", conversation="crash", wait=0)
        server.wait_for(before + 1)
        for worker in scaled_site.workers:
            worker.kill()
            worker.wait()
    scaled_site.workers = [scaled_site.start("worker") for _ in range(2)]
    assert eventually(lambda: replies(scaled_site, "crash"), seconds=120) == ["ok"]
    assert energy(scaled_site, "crash") == 99
