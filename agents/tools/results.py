"""The envelope around every result, and reading on in one that was cut."""

import hashlib
from dataclasses import dataclass
from typing import Any

from agents.text import scrub, scrub_text, to_json
from agents.tokens import cut_to_tokens

from .base import Tool, ToolContext, ToolError, object_schema

MAX_RESULT_CHARACTERS = 1_000_000
MAX_ERROR_CHARACTERS = 1000

Envelope = dict[str, Any]


@dataclass(frozen=True)
class Page:
    """Part of a result that is already kept whole."""

    envelope: Envelope


def success(result: Any) -> Envelope:
    if isinstance(result, Page):
        return result.envelope
    result = scrub(result)
    if len(_as_text(result)) > MAX_RESULT_CHARACTERS:
        raise ToolError(
            f"The result is over {MAX_RESULT_CHARACTERS} characters. Ask for less.", code="too_large"
        )
    return {"ok": True, "result": result}


def failure(error: ToolError) -> Envelope:
    message = scrub_text(str(error))[:MAX_ERROR_CHARACTERS]
    return {"ok": False, "error": {"code": error.code, "message": message}}


def for_prompt(envelope: Envelope, context: ToolContext, *, tokens: int) -> Envelope:
    """The envelope, or its first `tokens` with the way to the rest."""
    if not envelope["ok"] or ("part" in envelope and tokens >= context.result_tokens):
        return envelope
    text = _as_text(envelope["result"])
    if cut_to_tokens(text, tokens) == text:
        return envelope
    result_id = hashlib.sha256(text.encode()).hexdigest()[:8]
    context.whole_results[result_id] = text
    return _part(result_id, text, offset=0, tokens=tokens)


def _as_text(result: Any) -> str:
    return result if isinstance(result, str) else to_json(result)


def _part(result_id: str, text: str, *, offset: int, tokens: int) -> Envelope:
    shown = cut_to_tokens(text[offset:], tokens)
    end = offset + len(shown)
    part = {"result_id": result_id, "next_offset": end if end < len(text) else None, "length": len(text)}
    return {"ok": True, "result": shown, "part": part}


class ReadResult(Tool):
    name = "read_result"
    description = 'Read on in a tool result that was cut. Pass the result_id and next_offset of its "part".'
    parameters = object_schema(result_id={"type": "string"}, offset={"type": "integer", "minimum": 0})

    def run(self, arguments: dict[str, Any], context: ToolContext) -> Page:
        result_id, offset = arguments["result_id"], int(arguments["offset"])
        if result_id not in context.whole_results:
            raise ToolError("No cut result has this id.", code="not_found")
        text = context.whole_results[result_id]
        return Page(_part(result_id, text, offset=offset, tokens=context.result_tokens))
