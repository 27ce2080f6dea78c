"""PostgreSQL, Redis, `serve`, `beat` and `worker`s, each a real process."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.fakes.photos import running_host
from tests.support.pipeline import eventually, picture
from tests.support.site import ROOT


def status_of(site, message):
    return site.api.get(f"messages/{message['id']}/?wait=80").json()["status"]


def test_many_senders_at_once_get_one_ticket_each_with_their_last_word_in_it(scaled_site):
    def report(flat):
        for number, text in enumerate(["灯坏了", f"在3-{flat}", f"不对，是5-{flat}"]):
            for _ in range(2):
                fields = {"conversation": "many", "sender": f"s{flat}", "message_id": f"{flat}.{number}"}
                last = scaled_site.send(text, wait=0, **fields)
        return status_of(scaled_site, last)

    flats = range(201, 213)
    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(report, flats)) == {"UPDATED"}
    tickets = scaled_site.rows("tickets", conversation="many")
    assert sorted((each["reporters"], each["location"]) for each in tickets) == [
        ([f"s{flat}"], f"5-{flat}") for flat in flats
    ]


def test_with_the_broker_down_a_message_is_acknowledged_and_handled_once_it_is_back(scaled_site):
    scaled_site.redis.stop()
    try:
        message = scaled_site.send("3-201的灯坏了", conversation="no broker", wait=0.1)
        assert scaled_site.api.get(f"{scaled_site.url}/healthz").status_code == 200
    finally:
        scaled_site.redis.start()
    assert status_of(scaled_site, message) == "SAVED"
    assert len(eventually(lambda: scaled_site.rows("replies", conversation="no broker"))) == 1


def test_a_worker_that_holds_a_later_wake_up_call_outlives_the_broker(scaled_site):
    assert scaled_site.send("3-201的灯坏了", conversation="held")["status"] == "SAVED"
    scaled_site.python(
        "from bots.lanes.wakeups import wake\nfor _ in range(20): wake('default', in_seconds=10)"
    )
    scaled_site.redis.stop()
    scaled_site.redis.start()

    assert scaled_site.send("4-201的门坏了", conversation="held", sender="bob")["status"] == "SAVED"
    assert [worker.poll() for worker in scaled_site.workers] == [None, None]


def test_when_workers_die_in_the_middle_of_a_message_a_plain_celery_worker_finishes_it(scaled_site):
    with running_host() as host:
        link = host.route(lambda answer: answer.send(picture()) if host.requests[1:] else host.closing.wait())
        first = scaled_site.send("漏水了", conversation="killed", sender="kim", imageUrl=link, wait=0)
        second = scaled_site.send("在3-201的卫生间", conversation="killed", sender="kim", wait=0)
        eventually(lambda: host.requests)
        for worker in scaled_site.workers:
            worker.kill()
        celery = [sys.executable, "-m", "celery", "-A", "config", "--quiet", "worker"]
        scaled_site.workers = [subprocess.Popen(celery, cwd=ROOT, env=scaled_site.environment)]
        scaled_site.processes += scaled_site.workers
        assert [status_of(scaled_site, each) for each in (first, second)] == ["NEED_MORE_INFO", "SAVED"]
    assert [len(ticket["photos"]) for ticket in scaled_site.rows("tickets", conversation="killed")] == [1]
