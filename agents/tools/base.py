from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from agents.models import Agent
from agents.pictures import Picture
from common.deadlines import Deadline


class ToolError(Exception):
    """A failure that the model is told about, and may work around."""

    def __init__(self, message: str, *, code: str = "tool_error") -> None:
        super().__init__(message)
        self.code = code


@dataclass
class ToolContext:
    """One run, as its tools see it."""

    agent: Agent
    deadline: Deadline
    caller: Any = None  # the `tool_context` given to `run_agent`; the model can neither see nor set it
    allow_writes: bool = False
    pictures: dict[str, Picture] = field(default_factory=dict)  # by name; the first is the default
    document_names: list[str] = field(default_factory=list)
    versions_read: dict[str, int] = field(default_factory=dict)
    whole_results: dict[str, str] = field(default_factory=dict)
    result_tokens: int = 3000  # how much of one result the prompt takes


def object_schema(*, optional: tuple[str, ...] = (), **properties: dict[str, Any]) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


class Tool(ABC):
    name: str
    description: str
    parameters: dict[str, Any] = object_schema()  # JSON Schema; arguments are checked against it
    takes_pictures = True  # False keeps base64 out of a tool that stores its arguments as text

    def available(self, context: ToolContext) -> bool:
        """An unavailable tool is neither shown to the model nor run."""
        return True

    def prompt(self, context: ToolContext) -> str:
        """Added to the system prompt. Keep it the same from run to run, so that caches hit."""
        return ""

    @abstractmethod
    def run(self, arguments: dict[str, Any], context: ToolContext) -> Any:
        """Returns anything that JSON can hold, or raises ToolError."""
