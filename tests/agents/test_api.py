import json
from types import SimpleNamespace

import pytest
from rest_framework.test import APIClient

from tests.agents.helpers import ask


def client_for(scope):
    client = APIClient()
    client.force_authenticate(
        SimpleNamespace(is_authenticated=True, pk=1), SimpleNamespace(scope=scope, pk=1)
    )
    return client


@pytest.fixture
def runs(agent, model):
    model.default = "你好\u2028there"
    return {scope: ask(agent, scope=scope).run for scope in ("north", "south")}


def bots_in(response):
    return [run["bot"] for run in response.json()["results"]]


def test_runs_are_listed_and_filtered_by_bot(runs):
    assert sorted(bots_in(client_for("").get("/api/v1/runs/"))) == ["north", "south"]
    assert bots_in(client_for("").get("/api/v1/runs/?bot=south")) == ["south"]


def test_a_run_outlives_its_agent(runs, agent):
    agent.delete()
    run = client_for("").get(f"/api/v1/runs/{runs['north'].pk}/").json()
    assert (run["agent"], run["provider"], run["exit"]) == (None, "main", "finished")


def test_a_trace_is_one_event_a_line(runs):
    response = client_for("").get(
        f"/api/v1/runs/{runs['north'].pk}/trace/", HTTP_ACCEPT="application/x-ndjson"
    )
    lines = [json.loads(line) for line in response.text.splitlines()]
    assert [line["event"] for line in lines] == ["context_build", "model_output", "finish"]
    assert lines[1]["usage"]["prompt_tokens"] == 100
    assert "duration_ms" in lines[1]


def test_a_limited_token_sees_only_its_own_bot(runs):
    client = client_for("north")
    assert bots_in(client.get("/api/v1/runs/")) == ["north"]
    assert bots_in(client.get("/api/v1/runs/?bot=south")) == []
    for route in ("", "trace/"):
        assert client.get(f"/api/v1/runs/{runs['north'].pk}/{route}").status_code == 200
        assert client.get(f"/api/v1/runs/{runs['south'].pk}/{route}").status_code == 404


def test_nothing_is_shown_without_a_token(runs):
    for route in ("", f"{runs['north'].pk}/", f"{runs['north'].pk}/trace/"):
        assert APIClient().get(f"/api/v1/runs/{route}").status_code == 401
