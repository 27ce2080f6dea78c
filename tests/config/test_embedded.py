"""`serve` as one real process."""

import json
import shutil
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from config.serving.threads import THREADS
from tests.fakes.photos import running_host
from tests.support.pipeline import eventually, picture
from tests.support.site import Site, first_data_folder, free_port


def test_it_is_safe_by_default(site):
    assert stat.S_IMODE((site.folder / "data" / "secret_key").stat().st_mode) == 0o600
    assert site.python("from django.conf import settings; print(settings.DEBUG)") == "False"
    assert site.api.get("replies/", headers={"Host": "elsewhere.example"}).status_code == 400
    with socket.socket() as other_address:
        assert other_address.connect_ex(("127.0.0.2", site.port)) != 0


def test_commands_work_while_it_serves_and_take_effect_at_once(site):
    site.apply(bots={"second": {"platform": "api"}})
    (token,) = site.run("token", "crm", "--bot", "second").stdout.splitlines()
    body = {"conversation": "g1", "sender": "amy", "text": "good morning"}
    answer = site.api.post(
        "bots/second/messages/?wait=60", json=body, headers={"Authorization": f"Bearer {token}"}
    )
    assert (answer.status_code, answer.json()["status"]) == (200, "IGNORED")


@pytest.mark.parametrize(
    ("command", "cause"),
    [(["token", "crm", "--bot", "nobody"], "no bot named 'nobody'"), (["worker"], "Without REDIS_URL")],
)
def test_a_command_that_cannot_work_says_why(site, command, cause):
    done = site.run(*command, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_another_sites_server_on_the_same_port_says_so(site, tmp_path):
    shutil.copytree(first_data_folder()[0], tmp_path / "data")
    with Site(tmp_path) as other:
        assert "Choose another --port" in other.run("serve", "--port", str(site.port), check=False).stderr


def test_a_second_server_on_the_same_data_folder_is_refused_and_other_commands_are_not(site):
    assert site.start("serve", "--port", str(free_port())).wait(60) == 1
    assert f"already serving {site.folder / 'data'}" in site.log
    assert site.run("token", "beside").stdout


def test_a_wait_that_runs_out_answers_queued(site):
    with running_host() as host:
        body = {"conversation": "slow", "sender": "amy", "imageUrl": host.hang()}
        answer = site.api.post("bots/desk/messages/?wait=0.2", json=body)
    assert (answer.status_code, answer.json()["status"]) == (202, "QUEUED")
    assert "x-groupdesk-wait" not in answer.headers
    assert site.api.get(f"messages/{answer.json()['id']}/?wait=60").status_code == 200


def test_more_callers_can_wait_than_there_are_threads(site):
    callers = THREADS + 8
    with running_host() as host, ThreadPoolExecutor(callers) as threads:
        link = host.hang()
        waiting = [threads.submit(site.send, sender=f"s{n}", imageUrl=link) for n in range(callers)]
        eventually(lambda: len(host.requests) == callers)
        assert site.send("good morning", sender="quick")["status"] == "IGNORED"
        assert not any(caller.done() for caller in waiting)
        host.closing.set()
        assert all(caller.result()["status"] != "QUEUED" for caller in waiting)


def test_a_body_past_the_limit_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port)) as raw:
        raw.sendall(b"POST /api/v1/bots/desk/messages/ HTTP/1.1\r\n")
        raw.sendall(b"Host: localhost\r\nContent-Length: 40000000\r\n\r\n")
        assert raw.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_read_up_to_the_same_limit(site):
    def post(chunks):
        return site.api.post(
            "bots/desk/messages/", content=chunks, headers={"Content-Type": "application/json"}
        )

    body = json.dumps({"conversation": "chunks", "sender": "amy", "text": "hello"}).encode()
    assert post(iter([body[:9], body[9:]])).status_code in (200, 202)
    refusal = post(iter([b" " * 2**20] * 33))
    assert (refusal.status_code, refusal.json()["detail"]) == (413, "A request's body may have 32 MiB.")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
def test_a_server_stopped_in_the_middle_of_a_message_finishes_it_after_a_restart(tmp_path, stop):
    with Site(tmp_path) as site, running_host() as host:
        site.open()
        link = host.route(lambda answer: answer.send(picture()) if host.requests[1:] else host.closing.wait())
        site.send("漏水了", imageUrl=link, wait=0)
        last = site.send("在3-201的卫生间", wait=0)
        eventually(lambda: host.requests)
        site.server.send_signal(stop)
        assert site.server.wait() == (0 if stop == signal.SIGTERM else -stop)
        with pytest.raises(httpx.TransportError):
            site.rows("tickets")

        site.serve()
        assert site.api.get(f"messages/{last['id']}/?wait=60").json()["status"] == "SAVED"
        assert [len(ticket["photos"]) for ticket in site.rows("tickets")] == [1]
