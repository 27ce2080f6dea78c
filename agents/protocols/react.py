"""Thought and Action as plain text, for servers that have no tool support."""

import json
import re
import secrets
from collections.abc import Sequence
from typing import Any

from agents.client import Completion
from agents.messages import ModelMessage, ToolCall
from agents.text import nests_too_deeply, to_json
from agents.tools import Tool

from .base import Malformed

FORMAT = """\
Write each reply in exactly one of two forms. To use a tool:

Thought: what you need, and why
Action: tool_name[{"argument": "value"}]

Then stop: the result comes back as an Observation. To give your final answer:

Thought: why you are done
Action: Finish[the final answer]

Whatever form the final answer must have, all of it goes inside Finish[...], with its own brackets."""

MAX_ACTIONS = 100

_OPENING = re.compile(r"\bAction[:：]\s*+(?P<name>[A-Za-z0-9_-]++) ?\[|^[ \t]*+Finish ?\[", re.MULTILINE)
_THOUGHT = re.compile(r"\bThought\**[:：]")
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(strict=False)


class ReAct:
    reminder = 'Reply with "Thought: ..." and then "Action: tool_name[{...}]" or "Action: Finish[...]".'

    def tool_prompt(self, tools: Sequence[Tool]) -> str:
        listed = [
            f"- {tool.name}: {tool.description} Arguments: {to_json(tool.parameters)}" for tool in tools
        ]
        return "\n".join([*listed, "", FORMAT])

    def tool_definitions(self, tools: Sequence[Tool]) -> list[dict[str, Any]]:
        return []

    def parse(self, completion: Completion) -> str | Sequence[ToolCall]:
        action = parse_react(completion.text, has_thought=bool(completion.thinking))
        return action if isinstance(action, str) else [action]

    def call_message(self, completion: Completion) -> ModelMessage:
        return ModelMessage("assistant", completion.text)

    def result_message(self, call: ToolCall, envelope: str) -> ModelMessage:
        return ModelMessage("user", f"Observation: {envelope}")


def parse_react(text: str, *, has_thought: bool = False) -> str | ToolCall:
    """The last action: a final answer or a call. What stands inside an action's brackets is never one.

    A Thought must come before it, unless the model `has_thought` already, in its reasoning.
    """
    last: str | ToolCall | Malformed = Malformed("It has no Action.")
    position = 0
    for _ in range(MAX_ACTIONS):
        opening = _OPENING.search(text, position)
        if opening is None:
            break
        has_thought = has_thought or bool(_THOUGHT.search(text, position, opening.start()))
        name, position = opening["name"] or "Finish", opening.end()
        try:
            last, position = _answer(text, position) if name == "Finish" else _call(name, text, position)
        except Malformed as problem:
            last = problem
    else:
        raise Malformed("It has too many actions.")
    if isinstance(last, Malformed):
        raise last
    if not has_thought:
        raise Malformed("It has no Thought before its Action.")
    return last


def _call(name: str, text: str, start: int) -> tuple[ToolCall, int]:
    arguments, end = _bracketed_json(text, start)
    if not isinstance(arguments, dict) or nests_too_deeply(arguments):
        raise Malformed(f"The brackets after {name} must hold one JSON object.")
    return ToolCall(f"call_{secrets.token_hex(6)}", name, arguments), end


def _answer(text: str, start: int) -> tuple[str, int]:
    try:
        _, end = _bracketed_json(text, start)
    except Malformed:
        end = _end_of_prose(text, start)
    return text[start : end - 1].strip(), end


def _bracketed_json(text: str, start: int) -> tuple[Any, int]:
    """The value that starts here, and the position after the bracket that follows it."""
    value: Any = {}
    position = _skip_space(text, start)
    if not text.startswith("]", position):
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise Malformed(f"The action's brackets do not hold valid JSON: {error}.") from None
        position = _skip_space(text, position)
    if not text.startswith("]", position):
        raise Malformed("The action's closing bracket is missing.")
    return value, position + 1


def _end_of_prose(text: str, start: int) -> int:
    """Prose may hold stray brackets, so it runs to the last one before any further action."""
    depth = 1
    for bracket in re.finditer(r"[\[\]]", text[start:]):
        depth += 1 if bracket[0] == "[" else -1
        if depth == 0:
            following = _OPENING.search(text, start + bracket.end())
            return text.rindex("]", start, following.start() if following else len(text)) + 1
    if text.rstrip().endswith("]"):
        return len(text.rstrip())
    raise Malformed("The closing bracket of Finish is missing.")


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position
