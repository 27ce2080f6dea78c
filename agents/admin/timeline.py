"""A run's events, as the timeline shows them."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from agents.models import Event, Exit, Run


@dataclass
class Entry:
    event: Event
    subject: str = ""
    facts: list[str] = field(default_factory=list)
    text: str = ""
    folded: list[tuple[str, str]] = field(default_factory=list)  # heading and text, opened by a click
    tone: str = ""


def timeline(run: Run) -> list[Entry]:
    entries = [Entry(event) for event in run.events.all()]
    for entry in entries:
        data = entry.event.data
        _describe(entry, data)
        if usage := data.get("usage"):
            entry.facts.append(_("%(prompt_tokens)s tokens in, %(completion_tokens)s out") % usage)
        if "duration_ms" in data:
            entry.facts.append(_("%(duration_ms)s ms") % data)
    return entries


def _describe(entry: Entry, data: dict[str, Any]) -> None:
    match entry.event.kind:
        case Event.Kind.CONTEXT_BUILD:
            entry.facts = [_("%(message_count)s messages, about %(estimated_tokens)s tokens") % data]
            roles = {"system": _("Instructions"), "user": _("Person"), "assistant": _("Agent")}
            for message in data.get("messages", []):
                role, content = roles.get(message["role"], message["role"]), message["content"]
                entry.folded.append((f"{role}: {content[:120]}", content))
        case Event.Kind.MODEL_OUTPUT:
            entry.subject, entry.text = f"{data['provider']} · {data['model']}", data["content"]
            entry.folded = [(_("Reasoning"), data["reasoning"])] if data["reasoning"] else []
        case Event.Kind.TOOL_CALL:
            entry.subject, entry.text = data["name"], _readable(data["arguments"])
        case Event.Kind.TOOL_RESULT:
            entry.subject, entry.tone = data["name"], "" if data["ok"] else "bad"
            entry.text = _readable(data["result"]) if data["ok"] else data["error"]["message"]
        case Event.Kind.COMPRESSION:
            entry.facts = [_("from about %(tokens_before)s tokens to %(tokens_after)s") % data]
            entry.text = data["summary"]
        case Event.Kind.ERROR:
            entry.subject = data.get("provider") or data.get("server", "")
            entry.text, entry.facts, entry.tone = data["message"], [data["code"]], "bad"
        case Event.Kind.FINISH:
            entry.subject = str(Exit(data["exit"]).label)
            entry.text = _readable_answer(data["answer"]) or data["detail"]
            entry.tone = "good" if data["exit"] == Exit.FINISHED else "bad"


def _readable_answer(answer: str) -> str:
    """A list of texts reads better as lines."""
    with suppress(ValueError, RecursionError):
        value = json.loads(answer)
        if value and isinstance(value, list) and all(isinstance(item, str) for item in value):
            return "\n".join(value)
    return answer


def _readable(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)
