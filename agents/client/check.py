"""The connection test: a small call of each kind that the desk makes, to this very provider."""

import io
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from PIL import Image

from agents.messages import ModelMessage
from agents.models import Agent, Provider
from agents.pictures import MemoryPicture, data_uri
from agents.text import json_object_in
from agents.usage import add_daily_usage
from common.deadlines import Deadline, release_connection

from .calls import send, with_fallbacks
from .errors import ModelError
from .health import health_of
from .speech import is_transcriber, send_silence
from .wire import Completion, Request

CALL_SECONDS = 30
SYSTEM = ModelMessage("system", "You are the help desk in a group chat. Answer briefly.")
GROUP = [
    SYSTEM,
    ModelMessage("assistant", "Good morning."),
    ModelMessage("user", "Amy: Good morning."),
    ModelMessage("user", "Bob: Say OK."),
]
TOOL = {
    "name": "office_hours",
    "description": "Says when the office is open on a day.",
    "parameters": {"type": "object", "properties": {"day": {"type": "string"}}, "required": ["day"]},
}


@dataclass
class Checked:
    answer: str = ""
    passed: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


class Doubt(Exception):
    """The desk can work with this provider, but less well."""


def check_provider(provider: Provider) -> Checked:
    """It ignores the cap and any pause. Raises ModelError if a call that the desk would make is refused."""
    if is_transcriber(provider):
        send_silence(provider, Deadline(provider.timeout_seconds))
        health_of(provider).answered()
        return Checked(passed=[_("Transcription")])
    checked = Checked(_call(provider, Request(GROUP)).text)
    steps: dict[str, Callable[[Provider], None]] = {_("JSON answers"): _json, _("Tool calls"): _tools}
    if provider.vision:
        steps[_("Pictures")] = _picture
    for name, step in steps.items():
        try:
            step(provider)
        except Doubt as doubt:
            checked.doubts.append(f"{name}: {doubt}")
        except ModelError as error:
            raise ModelError(f"{name}: {error}") from None
        else:
            checked.passed.append(name)
    health_of(provider).answered()
    return checked


def _json(provider: Provider) -> None:
    question = ModelMessage("user", 'Answer with this JSON object: {"ok": true}')
    answer = _call(provider, Request([SYSTEM, question], json_object=True)).text
    try:
        json.loads(json_object_in(answer))
    except (ValueError, RecursionError):
        raise Doubt(_("It did not answer in JSON, so it may be unable to read reports.")) from None


def _tools(provider: Provider) -> None:
    tools = [{"type": "function", "function": TOOL}]
    messages = [*GROUP[:-1], ModelMessage("user", "Bob: Call office_hours for Monday, then tell me.")]
    advice = _("A model without tool support needs an agent whose protocol is ReAct.")
    try:
        said = _call(provider, Request(messages, tools))
        if not said.tool_calls:
            raise Doubt(" ".join([_("It did not call the tool."), advice]))
        results = [ModelMessage("tool", "9:00-17:00", tool_call_id=call.id) for call in said.tool_calls]
        _call(provider, Request([*messages, said.as_message(), *results], tools))
    except ModelError as error:
        agents = Agent.objects.filter(protocol=Agent.Protocol.TOOLS)
        is_needed = any(provider in with_fallbacks(agent.provider) for agent in agents)
        raise (ModelError if is_needed else Doubt)(f"{error} {advice}") from None


def _picture(provider: Provider) -> None:
    Image.new("RGB", (64, 64), "red").save(png := io.BytesIO(), "PNG")
    shown = {"square": data_uri(MemoryPicture("square", "image/png", png.getvalue()), Deadline(CALL_SECONDS))}
    question = ModelMessage("user", "What colour is this picture?", data_uris={**shown})
    if not re.search(r"\b[Rr]ed\b|RED|红", _call(provider, Request([SYSTEM, question])).text):
        raise Doubt(_("It did not name the colour of a test picture, so it may not see photos."))


def _call(provider: Provider, request: Request) -> Completion:
    release_connection()
    completion = send(provider, request, Deadline(min(provider.timeout_seconds, CALL_SECONDS)))
    add_daily_usage(provider=provider, usage=completion.usage)
    return completion
