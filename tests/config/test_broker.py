import threading

import pytest
from kombu import Connection

from config.serving.broker import Transport


def test_a_waiting_worker_hears_a_call_without_polling(monkeypatch):
    monkeypatch.setattr("kombu.transport.virtual.base.sleep", lambda _: pytest.fail("it polled"))
    with Connection(transport=Transport) as worker, Connection(transport=Transport) as caller:
        heard, calls = worker.SimpleQueue("calls", no_ack=True), caller.SimpleQueue("calls")
        with pytest.raises(heard.Empty):
            heard.get(timeout=0.05)

        threading.Timer(0.05, calls.put, ["wake up"]).start()
        assert heard.get(timeout=60).payload == "wake up"
