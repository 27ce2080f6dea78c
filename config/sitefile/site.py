from typing import Any

import pydantic
from django.db import transaction

from bots.models import SignInSettings

from .agents import (
    AgentSection,
    McpServerSection,
    ProviderSection,
    apply_agent,
    apply_mcp_server,
    apply_providers,
)
from .bots import BotSection, apply_bot
from .orders import TargetSection, apply_desk, apply_order, apply_target
from .section import Section, SiteFileError, save

PLAINER = {
    "extra_forbidden": "unknown key",
    "model_type": "must be a mapping of keys to values",
    "list_type": "must be a list, such as [a, b]",
    "dict_type": "must be a mapping of keys to values",
}


class SignInSection(Section):
    require_two_steps: bool | None = None
    oidc_name: str | None = None
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = pydantic.Field(None, repr=False)


class SiteFile(Section):
    providers: dict[str, ProviderSection] = {}
    mcp_servers: dict[str, McpServerSection] = {}
    agents: dict[str, AgentSection] = {}
    order_targets: dict[str, TargetSection] = {}
    bots: dict[str, BotSection] = {}
    sign_in: SignInSection = SignInSection()


@transaction.atomic
def apply_site(data: dict[str, Any]) -> SiteFile:
    """Create or update all that the file names, or nothing."""
    site = _parse(data)
    apply_providers(site.providers)
    for name, server in site.mcp_servers.items():
        apply_mcp_server(name, server)
    for name, agent in site.agents.items():
        apply_agent(name, agent)
    bots = [(apply_bot(slug, section), section) for slug, section in site.bots.items()]
    for name, target in site.order_targets.items():
        apply_target(name, target)
    for bot, section in bots:  # after the targets, which may in turn name a bot's group
        apply_order(bot, section.order, path=f"bots.{bot.slug}.order")
        apply_desk(bot, section.desk, path=f"bots.{bot.slug}.desk")
    if values := site.sign_in.given():
        save(SignInSettings.current(), values, path="sign_in")
    return site


def _parse(data: dict[str, Any]) -> SiteFile:
    try:
        return SiteFile.model_validate(data)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        problem = PLAINER.get(first["type"], first["msg"].removeprefix("Value error, "))
        raise SiteFileError(".".join(map(str, first["loc"])), problem) from None
