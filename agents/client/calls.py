"""Gets one completion: caps, pauses, retries and fallbacks, each noted in the trace."""

import random
import time
from collections.abc import Iterator

from django.utils import timezone

from agents.models import Event, Exit, Provider
from agents.pictures import PictureError, data_uri
from agents.signals import Trouble, provider_trouble
from agents.text import to_json
from agents.trace import Trace
from agents.usage import cap_is_spent
from common.deadlines import Deadline, milliseconds_since, release_connection
from common.http import Answer
from common.text import storable

from .errors import ContextOverflow, ModelError, refusal
from .health import health_of
from .http import post
from .quirks import Body, adapted, quirk_behind
from .wire import Completion, Request, read_completion, request_body

FIRST_RETRY_SECONDS = 0.25
FAIR_SECONDS = 10  # a provider that got less, because the run was nearly over, has not failed
USABLE_ENDINGS = {"stop", "length", "tool_calls", "function_call", "eos", "eos_token", "end_turn"}


def complete(provider: Provider, request: Request, *, deadline: Deadline, trace: Trace) -> Completion:
    """Raises the last provider's ModelError if neither this one nor its fallbacks answer."""
    for candidate in with_fallbacks(provider):
        try:
            return _ask(candidate, request, deadline, trace)
        except ModelError as error:
            trace.error(error.exit, str(error), provider=candidate.name)
            if isinstance(error, ContextOverflow) or deadline.passed:
                raise
            failure = error
    raise failure


def note_outcome(provider: Provider, trace: Trace, *, problem: str) -> None:
    """One refusal or useless answer is that request's trouble. Several in a row are the provider's."""
    if health_of(provider).is_newly_useless((trace.run.scope, trace.run.purpose), failed=bool(problem)):
        _report(provider, Trouble.USELESS, problem, trace)


def with_fallbacks(provider: Provider | None) -> Iterator[Provider]:
    asked = set()
    while provider is not None and provider.pk not in asked:
        asked.add(provider.pk)
        yield provider
        provider = provider.fallback


def _ask(provider: Provider, request: Request, deadline: Deadline, trace: Trace) -> Completion:
    _check_cap(provider, trace)
    health = health_of(provider)
    if not health.admit(timeout=provider.timeout_seconds):
        _report_outage(provider, trace)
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
        elif not hurried:
            health.failed(problem=str(error), retry_after=error.retry_after)
            _report_outage(provider, trace)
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
        raise ModelError(f"The model stopped early: {completion.finish_reason[:50]}", outage=False)
    return completion


def _check_cap(provider: Provider, trace: Trace) -> None:
    if not cap_is_spent(provider):
        return
    health, today, detail = health_of(provider), timezone.localdate(), "Today's cap is spent"
    if health.cap_reported_on.get(trace.run.scope) != today:
        health.cap_reported_on[trace.run.scope] = today
        _report(provider, Trouble.CAP_SPENT, detail, trace)
    raise ModelError(detail, exit=Exit.CAP_SPENT)


def _report_outage(provider: Provider, trace: Trace) -> None:
    health = health_of(provider)
    if trouble := health.news_for(trace.run.scope):
        _report(provider, trouble, health.problem, trace)


def _report(provider: Provider, trouble: Trouble, detail: str, trace: Trace) -> None:
    run = trace.run
    provider_trouble.send_robust(
        Provider, provider=provider, trouble=trouble, detail=detail, scope=run.scope, purpose=run.purpose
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
            return send(provider, request, deadline)
        except ModelError as error:
            wait = error.retry_after
            if wait is None:
                wait = FIRST_RETRY_SECONDS * 2**attempt * random.uniform(0.75, 1.25)
            if not error.temporary or wait >= deadline.remaining:
                raise
            trace.error("retry", str(error), provider=provider.name, wait_ms=round(wait * 1000))
            time.sleep(wait)
    return send(provider, request, deadline)


def send(provider: Provider, request: Request, deadline: Deadline) -> Completion:
    """A refusal that names a quirk is met at once. The quirk is kept only if the server then answers."""
    body, known = request_body(provider, request), provider.quirks
    quirks = list(known)
    while not 200 <= (answer := _post(provider, adapted(body, quirks), deadline)).status < 300:
        if not (quirk := quirk_behind(answer.content[:2000].decode(errors="replace"), body, quirks)):
            raise refusal(provider, answer)
        quirks.append(quirk.value)
    if quirks != known:
        provider.remember(quirks)
    return read_completion(provider, request, answer.content)


def _post(provider: Provider, body: Body, deadline: Deadline) -> Answer:
    content = storable(to_json(body)).encode()
    return post(provider, "/chat/completions", content, content_type="application/json", deadline=deadline)
