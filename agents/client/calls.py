"""Gets one completion: caps, pauses, retries and fallbacks, each noted in the trace."""

import random
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.utils import timezone

from agents.messages import ModelMessage
from agents.models import Event, Exit, Provider
from agents.pictures import PictureError, data_uri
from agents.signals import Trouble, provider_trouble
from agents.trace import Trace
from agents.usage import add_daily_usage, cap_is_spent
from common.deadlines import Deadline, milliseconds_since, release_connection

from .errors import ContextOverflow, ModelError, refusal
from .health import health_of
from .http import post
from .wire import Completion, Request, read_completion, request_body

FIRST_RETRY_SECONDS = 0.25
CHECK_SECONDS = 20
FAIR_SECONDS = 10  # a provider that got less, because the run was nearly over, has not failed
USABLE_ENDINGS = {"stop", "length", "tool_calls", "function_call", "eos", "eos_token", "end_turn"}


def complete(provider: Provider, request: Request, *, deadline: Deadline, trace: Trace) -> Completion:
    """Raises the last provider's ModelError if neither this one nor its fallbacks answer."""
    for candidate in _with_fallbacks(provider):
        try:
            return _ask(candidate, request, deadline, trace)
        except ModelError as error:
            trace.error(error.exit, str(error), provider=candidate.name)
            if isinstance(error, ContextOverflow) or deadline.passed:
                raise
            failure = error
    raise failure


def check_provider(provider: Provider) -> Completion:
    """One tiny call to this very provider, whatever its cap or pause. Raises ModelError."""
    request = Request([ModelMessage("user", "Say OK.")], max_output_tokens=16)
    release_connection()
    completion = _send(provider, request, Deadline(min(provider.timeout_seconds, CHECK_SECONDS)))
    health_of(provider).answered()
    add_daily_usage(provider=provider, usage=completion.usage)
    return completion


def _with_fallbacks(provider: Provider | None) -> Iterator[Provider]:
    asked = set()
    while provider is not None and provider.pk not in asked:
        asked.add(provider.pk)
        yield provider
        provider = provider.fallback


def _ask(provider: Provider, request: Request, deadline: Deadline, trace: Trace) -> Completion:
    _check_cap(provider, trace)
    health = health_of(provider)
    if not health.admit(timeout=provider.timeout_seconds):
        raise ModelError("Paused after failing; it will be tried again shortly", exit=Exit.PROVIDER_PAUSED)
    if provider.vision:
        _load_pictures(request, deadline, trace)
    release_connection()
    started = time.monotonic()
    try:
        completion = _send_with_retries(provider, request, deadline.within(provider.timeout_seconds), trace)
    except ModelError as error:
        hurried = deadline.passed and time.monotonic() - started < min(provider.timeout_seconds, FAIR_SECONDS)
        if not error.outage:
            health.answered()
        elif not hurried and (trouble := health.failed(retry_after=error.retry_after)):
            _report(provider, trouble, str(error), trace)
        raise
    health.answered()
    trace.spend(provider, completion.usage)
    trace.add(
        Event.Kind.MODEL_OUTPUT,
        provider=provider.name,
        model=provider.model,
        content=completion.text,
        reasoning=completion.thinking,
        tool_calls=[{"id": call.id, "name": call.name} for call in completion.tool_calls],
        finish_reason=completion.finish_reason,
        usage=completion.usage.as_json(),
        duration_ms=milliseconds_since(started),
    )
    if completion.finish_reason not in USABLE_ENDINGS:
        raise ModelError(f"The model stopped early: {completion.finish_reason[:50]}")
    return completion


def _check_cap(provider: Provider, trace: Trace) -> None:
    if not cap_is_spent(provider):
        return
    health, today, detail = health_of(provider), timezone.localdate(), "Today's cap is spent"
    if health.cap_reported_on != today:
        health.cap_reported_on = today
        _report(provider, Trouble.CAP_SPENT, detail, trace)
    raise ModelError(detail, exit=Exit.CAP_SPENT)


def _report(provider: Provider, trouble: Trouble, detail: str, trace: Trace) -> None:
    provider_trouble.send_robust(
        Provider, provider=provider, trouble=trouble, detail=detail, scope=trace.run.scope
    )


def _load_pictures(request: Request, deadline: Deadline, trace: Trace) -> None:
    deadline = deadline.within(deadline.remaining / 2)  # slow downloads must leave time for an answer
    for message in request.messages:
        for picture in message.pictures:
            if picture.name not in message.data_uris:
                try:
                    message.data_uris[picture.name] = data_uri(picture, deadline)
                except PictureError as error:
                    message.data_uris[picture.name] = None
                    trace.error("picture_unavailable", f"{picture.name}: {error}")


def _send_with_retries(provider: Provider, request: Request, deadline: Deadline, trace: Trace) -> Completion:
    for attempt in range(provider.retries):
        try:
            return _send(provider, request, deadline)
        except ModelError as error:
            wait = error.retry_after
            if wait is None:
                wait = FIRST_RETRY_SECONDS * 2**attempt * random.uniform(0.75, 1.25)
            if not error.temporary or wait >= deadline.remaining:
                raise
            trace.error("retry", str(error), provider=provider.name, wait_ms=round(wait * 1000))
            time.sleep(wait)
    return _send(provider, request, deadline)


def _send(provider: Provider, request: Request, deadline: Deadline) -> Completion:
    health = health_of(provider)
    padded = health.wants_reasoning_back
    base = urlsplit(provider.base_url)
    path = base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    headers = {"Content-Type": "application/json"}
    if provider.api_key:
        headers["Authorization"] = f"Bearer {provider.api_key}"
    answer = post(
        base._replace(path=path).geturl(),
        content=request_body(provider, request, pad_reasoning=padded),
        headers=headers,
        deadline=deadline,
    )
    if 200 <= answer.status < 300:
        return read_completion(provider, request, answer.content)
    if answer.status == 400 and b"reasoning_content" in answer.content and not padded:
        # DeepSeek wants the field on every assistant turn, also on old ones that never had any.
        health.wants_reasoning_back = True
        return _send(provider, request, deadline)
    raise refusal(status=answer.status, headers=answer.headers, body=answer.content, api_key=provider.api_key)
