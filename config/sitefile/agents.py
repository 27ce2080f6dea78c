"""The site file's `providers`, `mcp_servers` and `agents`."""

from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from pydantic import Field

from agents.documents import write_document
from agents.models import Agent, McpServer, Provider

from .section import Names, Section, SiteFileError, named, save, stored_or_new


class ProviderSection(Section):
    base_url: str | None = None
    model: str | None = None
    api_key: str | None = Field(None, repr=False)
    vision: bool | None = None
    context_tokens: int | None = None
    max_output_tokens: int | None = None
    output_cap_name: str | None = None
    extra_body: dict[str, Any] | None = None
    timeout_seconds: float | None = None
    retries: int | None = None
    fallback: str | None = None
    input_price: Decimal | None = None
    cached_input_price: Decimal | None = None
    output_price: Decimal | None = None
    daily_token_cap: int | None = None
    daily_cost_cap: Decimal | None = None


class McpServerSection(Section):
    enabled: bool | None = None
    command: list[str] | None = None
    env: dict[str, str] | None = Field(None, repr=False)
    url: str | None = None
    headers: dict[str, str] | None = Field(None, repr=False)
    allowed_tools: Names | None = None
    timeout_seconds: float | None = None


class AgentSection(Section):
    provider: str | None = None
    protocol: str | None = None
    system_prompt: str | None = None
    rules: str | None = None
    max_steps: int | None = None
    max_seconds: float | None = None
    mcp_servers: list[str] = []
    documents: dict[str, str] = {}


def apply_providers(sections: dict[str, ProviderSection]) -> None:
    """Fallbacks come second, since one may be named before it is defined."""
    for name, section in sections.items():
        apply_provider(name, ProviderSection(**section.given(without={"fallback"})))
    for name, section in sections.items():
        if "fallback" in section.model_fields_set:
            apply_provider(name, ProviderSection(fallback=section.fallback))


def apply_provider(name: str, section: ProviderSection) -> Provider:
    return save(stored_or_new(Provider, name=name), section.given(), path=f"providers.{name}")


def apply_mcp_server(name: str, section: McpServerSection) -> McpServer:
    values = section.given()
    if section.command:  # naming one transport leaves the other
        values.setdefault("url", "")
    elif section.url:
        values.setdefault("command", [])
    return save(stored_or_new(McpServer, name=name), values, path=f"mcp_servers.{name}")


def apply_agent(name: str, section: AgentSection) -> Agent:
    path, values = f"agents.{name}", section.given(without={"mcp_servers", "documents"})
    agent = save(stored_or_new(Agent, name=name), values, path=path)
    if "mcp_servers" in section.model_fields_set:
        servers = [named(McpServer, server, path=f"{path}.mcp_servers") for server in section.mcp_servers]
        agent.mcp_servers.set(servers)
    existing = set(agent.documents.values_list("name", flat=True))
    for document, content in section.documents.items():
        if document not in existing:  # staff may have edited the others
            try:
                write_document(agent=agent, name=document, content=content, version_read=None)
            except ValidationError as error:
                raise SiteFileError(f"{path}.documents.{document}", " ".join(error.messages)) from error
    return agent
