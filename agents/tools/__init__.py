"""What a tool or a tool hook is written with. List yours in AGENT_TOOLS or AGENT_TOOL_HOOKS."""

from .base import Tool, ToolContext, ToolError, object_schema

__all__ = ["Tool", "ToolContext", "ToolError", "object_schema"]
