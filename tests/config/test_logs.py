"""The log of a real site follows a message by its id, and holds nothing that anybody said."""

import logging
import re

import pytest
from celery import shared_task
from django.db import connection
from django.dispatch import Signal

from bots.inbox.handlers import Handler
from config.logs import Discreet
from tests.fakes.model import FakeModel, fails
from tests.fakes.orders import SECRET, Receiver, running
from tests.support.pipeline import eventually
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.slow

WORDS, NAME, SENDER, KEY = "zanzibar", "Quentin Oakleaf", "sender-7731", "sk-of-the-provider"


class Careless(Handler):
    def takes(self, message):
        return message.text.startswith("break")

    def commit(self, batch, reading):
        try:
            with connection.cursor() as cursor:
                cursor.execute(f'SELECT bots_message."{batch.last.text}" FROM bots_message')
        except Exception as error:
            raise ValueError(f"{batch.last.member.name} said {batch.last.text}") from error


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.config.careless_settings",
        "PYTHONPATH": str(ROOT),
        "GROUPDESK_LOG_LEVEL": "DEBUG",
    }
    with (
        FakeModel() as model,
        running(Receiver()) as crew,
        Site(tmp_path_factory.mktemp("site"), **environment) as site,
    ):
        site.model, site.crew = model, crew
        site.open()
        order = {"enabled": True, "target": "crew", "hold_seconds": 0}
        site.apply(
            providers={"main": {"base_url": model.url, "model": "fake", "api_key": KEY}},
            agents={"helper": {"provider": "main"}},
            order_targets={"crew": {"kind": "webhook", "url": crew.url, "secret": SECRET}},
            bots={"desk": {"agent": "helper", "intake": {"provider": "main"}, "order": order}},
        )
        yield site


def follow(site, text, *, until, **fields):
    """The lines about one message, with X for every number."""
    message = site.send(f"{text} {WORDS}", conversation=text, sender=SENDER, sender_name=NAME, **fields)

    def lines():
        found = re.findall(rf"\bmessage={message['id']} (.*)", site.log)
        return [re.sub(r"\d+", "X", line) for line in found]

    eventually(lambda: set(until) <= set(lines()))
    for private in (WORDS, *NAME.split(), SENDER, KEY, SECRET, site.api.headers["Authorization"][7:]):
        assert private not in site.log
    return lines()


def test_a_report_is_followed_to_its_reply_and_to_its_order_that_is_refused(site):
    site.model.default = lambda request: fails(400, f"{WORDS} from {NAME} is not for {KEY}")
    site.crew.script.append(400)
    ends = ["reply=X state=sent attempts=X", "order=X state=failed attempts=X error=PermanentError"]
    lines = follow(site, "The light is broken in 3-201", until=ends)
    assert {*lines} == {
        "accepted bot=desk conversation=X state=queued",
        "model run=X purpose=intake exit=provider_error ms=X",
        "turn handler=IntakeHandler status=SAVED state=handled ticket=X",
        "reply=X state=pending attempts=X",
        "order=X state=pending attempts=X",
        *ends,
    }


def test_a_chat_is_followed_through_its_model_run(site):
    site.model.default = [f"Hello {NAME}, {WORDS} to you too"]
    lines = follow(site, "Good morning", mentioned=True, until=["reply=X state=sent attempts=X"])
    assert "model run=X purpose=chat exit=finished ms=X" in lines
    assert "turn handler=ChatHandler status=REPLIED state=handled chat=answered" in lines


def test_a_traceback_says_where_and_what_kind_and_quotes_nobody(site):
    follow(site, "break", until=["failed", "failure count=X state=parked"])
    assert "sqlite3.OperationalError SQLITE_ERROR\nwhich led to:" in site.log
    assert re.search(r'test_logs\.py", line \d+, in commit\n.*\nValueError\n', site.log)


@shared_task
def careless_task():
    raise ValueError(WORDS)


def test_the_errors_that_libraries_log_quote_nobody_either(db, caplog, client, monkeypatch):
    def careless(*arguments, **options):
        raise ValueError(WORDS)

    caplog.handler.setFormatter(Discreet())
    signal = Signal()
    signal.connect(careless)
    signal.send_robust(None)
    careless_task.apply()
    monkeypatch.setattr("bots.platforms.web.views.render", careless)
    client.raise_request_exception = False
    client.get(f"/chat/{WORDS}/")

    failed = [each.name for each in caplog.records if each.levelno == logging.ERROR]
    assert failed == ["django.dispatch", "celery.app.trace", "django.request"]
    assert WORDS not in caplog.text
