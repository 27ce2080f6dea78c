from collections.abc import Sequence
from typing import Any, Protocol

from agents.client import Completion
from agents.messages import ModelMessage, ToolCall
from agents.tools import Tool


class Malformed(ValueError):
    """The model reads the message in its corrective turn."""


class Dialect(Protocol):
    reminder: str  # ends a corrective turn

    def tool_prompt(self, tools: Sequence[Tool]) -> str:
        """What the system prompt says about the tools."""

    def tool_definitions(self, tools: Sequence[Tool]) -> list[dict[str, Any]]:
        """The request's `tools`."""

    def parse(self, completion: Completion) -> str | Sequence[ToolCall]:
        """The final answer, or the calls to make. Raises Malformed."""

    def result_message(self, call: ToolCall, envelope: str) -> ModelMessage: ...

    def call_message(self, completion: Completion) -> ModelMessage: ...
