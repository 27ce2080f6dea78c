"""An MCP server's tools, as ours. Importing this loads the SDK."""

import base64
import binascii
from typing import Any

from mcp import types

from agents import mcp_connections
from agents.models import McpServer
from agents.pictures import MemoryPicture
from agents.text import redact, scrub_text, to_json
from common.deadlines import Deadline

from .base import Tool, ToolContext, ToolError
from .pictures import placeholder_for

MAX_DESCRIPTION_CHARACTERS = 2000


def tools_of(server: McpServer, deadline: Deadline) -> list[Tool]:
    try:
        # A server that is slow to start must leave the run time to answer without it.
        listed = mcp_connections.list_tools(server, seconds=deadline.remaining / 2)
    except mcp_connections.McpFailure as error:
        raise ToolError(str(error), code="mcp_unavailable") from error
    allowed = server.allowed_tools
    return [McpTool(server, tool) for tool in listed if not allowed or tool.name in allowed]


class McpTool(Tool):
    def __init__(self, server: McpServer, listed: types.Tool) -> None:
        self._server = server
        self.name = self._own_name = listed.name  # the toolbox may have to rename it
        self.description = scrub_text(listed.description or "")[:MAX_DESCRIPTION_CHARACTERS]
        self.parameters = listed.input_schema

    def run(self, arguments: dict[str, Any], context: ToolContext) -> Any:
        seconds = context.deadline.remaining
        try:
            result = mcp_connections.call_tool(self._server, self._own_name, arguments, seconds=seconds)
        except mcp_connections.McpFailure as error:
            raise ToolError(str(error), code="mcp_unavailable") from error
        parts = [_part(item, context) for item in result.content]
        if result.is_error:
            message = " ".join(part if isinstance(part, str) else to_json(part) for part in parts)
            raise ToolError(redact(message, self._server.secrets) or "The tool failed.")
        if not parts:
            return result.structured_content
        return parts[0] if len(parts) == 1 else parts


def _part(item: types.ContentBlock, context: ToolContext) -> str | dict[str, Any]:
    match item:
        case types.TextContent():
            return item.text
        case types.ImageContent():
            return _binary(item.data, item.mime_type, context)
        case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
            return resource.text
        case types.EmbeddedResource(resource=types.BlobResourceContents() as blob):
            return _binary(blob.blob, blob.mime_type or "", context)
        case types.ResourceLink():
            return {"link": str(item.uri), "name": item.name}
    return {"omitted": item.type}


def _binary(data: str, content_type: str, context: ToolContext) -> dict[str, Any]:
    """A picture comes within reach, so that the model can hand it to the next tool."""
    if not content_type.startswith("image/"):
        return {"omitted": content_type or "binary data"}
    try:
        picture = MemoryPicture(f"result-{len(context.pictures) + 1}", content_type, base64.b64decode(data))
    except binascii.Error:
        return {"omitted": "an unreadable picture"}
    context.pictures[picture.name] = picture
    return {"picture": picture.name, "base64": placeholder_for(picture)}
