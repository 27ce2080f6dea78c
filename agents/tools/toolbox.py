"""The registry: which tools a run has, and the one way in which they are called."""

import logging
import re
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from agents.messages import ToolCall
from agents.models import Event, McpServer
from agents.text import scrub_text
from agents.trace import Trace
from common import plugins
from common.deadlines import milliseconds_since, release_connection
from common.prepared import prepared

from .base import Tool, ToolContext, ToolError
from .results import Envelope, failure, success

logger = logging.getLogger(__name__)

MAX_NAME_LENGTH = 64
REFUSED_NAMES = {"search", "Finish"}  # by DashScope, and by the react protocol


@cache
def _registered(path: str) -> Tool:
    tool: Tool = plugins.load(path)()
    return tool


@prepared
def _enabled_servers(agent_id: int) -> QuerySet[McpServer]:
    return McpServer.objects.filter(agents=agent_id, enabled=True)


class Toolbox:
    def __init__(self, context: ToolContext, trace: Trace) -> None:
        self.context = context
        self._trace = trace
        registered = [_registered(path) for path in settings.AGENT_TOOLS]
        self._tools = {tool.name: tool for tool in registered if tool.available(context)}
        self._taken = REFUSED_NAMES | {tool.name for tool in registered}
        for server in _enabled_servers(context.agent.pk):
            self._add_server(server)

    @property
    def tools(self) -> list[Tool]:
        return list(self._tools.values())

    def _add_server(self, server: McpServer) -> None:
        from .mcp import tools_of

        release_connection()
        try:
            tools = tools_of(server, self.context.deadline)
        except ToolError as error:
            self._trace.error(error.code, str(error), server=server.name)
            return
        for tool in tools:
            names = (tool.name, f"{server.name}_{tool.name}", f"mcp{len(self._taken)}_{tool.name}")
            legal = (re.sub(r"[^A-Za-z0-9_-]", "_", name)[:MAX_NAME_LENGTH] for name in names)
            tool.name = next(name for name in legal if name not in self._taken)
            self._taken.add(tool.name)
            self._tools[tool.name] = tool

    def call(self, call: ToolCall) -> Envelope:
        """Never raises for the tool: the model is told, and the whole result goes into the trace."""
        self._trace.add(Event.Kind.TOOL_CALL, id=call.id, name=call.name, arguments=call.arguments)
        self._trace.save()
        started = time.monotonic()
        try:
            envelope = success(self._run(call))
        except ToolError as error:
            envelope = failure(error)
        except Exception:
            logger.exception("The tool %s crashed", call.name)
            envelope = failure(ToolError("The tool failed unexpectedly.", code="crashed"))
        duration = milliseconds_since(started)
        self._trace.add(Event.Kind.TOOL_RESULT, id=call.id, name=call.name, duration_ms=duration, **envelope)
        return envelope

    def _run(self, call: ToolCall) -> Any:
        tool = self._tools.get(call.name)
        if tool is None:
            raise ToolError(f"No such tool here. You have: {', '.join(self._tools)}.", code="unknown_tool")
        if call.problem:
            raise ToolError(call.problem, code="invalid_arguments")
        arguments = call.arguments
        for path in settings.AGENT_TOOL_HOOKS:
            arguments = plugins.load(path)(tool, arguments, self.context)
        _validate(arguments, tool.parameters)
        release_connection()
        return tool.run(arguments, self.context)


def _validate(arguments: dict[str, Any], schema: dict[str, Any]) -> None:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from jsonschema.validators import validator_for
    from referencing import Registry

    # With an empty registry, a $ref in a server's schema cannot make us fetch anything.
    validator = validator_for(schema, default=Draft202012Validator)(schema, registry=Registry())
    if error := best_match(validator.iter_errors(arguments)):
        # The message quotes the value first and gives the reason last.
        raise ToolError(f"{error.json_path}: {scrub_text(error.message)[-300:]}", code="invalid_arguments")
