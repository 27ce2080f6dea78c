import pytest

from agents.models import McpServer, Provider
from config.sitefile.agents import (
    AgentSection,
    McpServerSection,
    ProviderSection,
    apply_agent,
    apply_mcp_server,
    apply_provider,
    apply_providers,
)
from config.sitefile.section import SiteFileError

pytestmark = pytest.mark.django_db

MINIMAL = {"base_url": "http://localhost:11434/v1", "model": "qwen3"}


def test_a_key_left_out_keeps_its_value():
    apply_provider("main", ProviderSection(**MINIMAL, api_key="sk-1", input_price=0.1))
    apply_provider("main", ProviderSection(vision=True))
    provider = Provider.objects.get()
    assert (provider.api_key, provider.vision, provider.context_tokens) == ("sk-1", True, 32_000)


def test_a_fallback_may_be_defined_further_down():
    apply_providers(
        {"main": ProviderSection(**MINIMAL, fallback="spare"), "spare": ProviderSection(**MINIMAL)}
    )
    assert Provider.objects.get(name="main").fallback.name == "spare"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("api_key", "sk-secret\n"),
        ("base_url", "http://me:sk-secret@localhost/v1"),
        ("base_url", "localhost:11434"),
        ("model", None),
        ("timeout_seconds", 0),
        ("extra_body", {"stream": True}),
        ("daily_cost_cap", 5),
        ("fallback", "nobody"),
    ],
)
def test_a_bad_value_is_refused_with_its_path_and_without_the_secret(key, value):
    with pytest.raises(SiteFileError, match=rf"^providers\.main\.{key}: ") as refusal:
        apply_provider("main", ProviderSection(**MINIMAL | {key: value}))
    assert "sk-secret" not in str(refusal.value)


def test_an_mcp_server_has_exactly_one_transport():
    apply_mcp_server("ocr", McpServerSection(command=["python", "ocr.py"]))
    apply_mcp_server("ocr", McpServerSection(url="http://localhost/mcp", headers={"X-Key": "k"}))
    server = McpServer.objects.get()
    assert (server.command, server.headers) == ([], {"X-Key": "k"})
    for section in (McpServerSection(), McpServerSection(command=["ocr"], url="http://localhost/mcp")):
        with pytest.raises(SiteFileError, match=r"^mcp_servers\.other: "):
            apply_mcp_server("other", section)


def test_documents_are_created_once_and_staff_edits_stay(provider):
    apply_mcp_server("ocr", McpServerSection(command=["ocr"]))
    agent = apply_agent("a", AgentSection(provider="main", mcp_servers=["ocr"], documents={"收费.md": "300"}))
    agent.documents.update(content="350")
    apply_agent("a", AgentSection(documents={"收费.md": "300"}))
    assert (agent.documents.get().content, agent.mcp_servers.count()) == ("350", 1)


@pytest.mark.parametrize(
    ("values", "path"),
    [
        ({}, "provider"),
        ({"provider": "main", "protocol": "smoke"}, "protocol"),
        ({"provider": "main", "mcp_servers": ["none"]}, "mcp_servers"),
        ({"provider": "main", "documents": {"a b": ""}}, "documents.a b"),
    ],
)
def test_a_bad_agent_is_refused_with_its_path(provider, values, path):
    with pytest.raises(SiteFileError, match=rf"^agents\.a\.{path}: "):
        apply_agent("a", AgentSection(**values))
