import sys

import pytest
from django.core.management import CommandError

from config import cli
from config.broker import load_broker
from config.doctor import Verdict, examine
from tests.support.site import Site, free_port


@pytest.fixture
def use_redis(settings, monkeypatch):
    def use(url):
        settings.EMBEDDED, settings.REDIS_URL = False, url
        monkeypatch.setenv("CELERY_BROKER_URL", url)
        settings.CELERY_BROKER_TRANSPORT = None

    return use


def test_a_broker_that_is_only_away_stops_nothing_from_starting(use_redis):
    for url in ["redis://127.0.0.1:1", "redis://me:a%2Fb@127.0.0.1:1/3", "rediss://127.0.0.1:1/"]:
        use_redis(url)
        assert load_broker() is None


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:1",
        "amqp://me:hush@127.0.0.1:1/",
        "redis://:hush/hush@127.0.0.1:1/0",
        "redis://:hush@127.0.0.1:1/first",
        "redis://:hush@127.0.0.1:1/0?colour=red",
        "unix:///nowhere/redis.sock",
    ],
)
def test_an_address_that_can_never_work_is_refused_without_quoting_it(use_redis, url):
    use_redis(url)
    with pytest.raises(CommandError, match="REDIS_URL cannot be read") as refusal:
        load_broker()
    assert "hush" not in str(refusal.value)


@pytest.fixture
def without_the_transport(use_redis, monkeypatch):
    use_redis("redis://127.0.0.1:1/0")
    monkeypatch.setitem(sys.modules, "kombu.transport.redis", None)
    monkeypatch.setattr("kombu.transport._transport_cache", {})


@pytest.mark.parametrize("command", ["serve", "worker", "beat", "connect"])
def test_no_process_starts_without_the_brokers_client(without_the_transport, monkeypatch, command):
    monkeypatch.setattr(sys, "argv", ["groupdesk", command])
    monkeypatch.setattr("django.setup", lambda: None)  # a second one would undo pytest's hold on logging
    with pytest.raises(SystemExit, match=r"Redis client cannot be loaded.*kombu\.transport\.redis"):
        cli.main()


def test_the_doctor_names_a_client_that_cannot_be_loaded(without_the_transport, db):
    (broker,) = [each for each in examine(patience=0) if each.part == "Broker"]
    assert (broker.verdict, "cannot be loaded" in broker.what) == (Verdict.FAILED, True)


@pytest.mark.slow
def test_serve_names_a_library_that_the_brokers_client_lacks(tmp_path):
    (tmp_path / "packaging.py").write_text("raise ImportError(\"No module named 'packaging'\")")
    with Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0", PYTHONPATH=str(tmp_path)) as site:
        assert site.start("serve", "--port", str(site.port)).wait(120) == 1
        assert "No module named 'packaging'. Install groupdesk again" in site.log
        assert "Traceback" not in site.log
