import re

import httpx

from agents.models import Exit
from agents.text import redact, scrub_text
from common.http import asked_pause

OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|range of input length"
    r"|exceeds the (available )?context|maximum model length|prompt is too long",
    re.IGNORECASE,
)
STATED_CONTEXT = re.compile(r'(?:"n_ctx":\s*|context length is |input length should be \[1, ?)(\d{3,9})')


class ModelError(Exception):
    def __init__(
        self,
        message: str,
        *,
        exit: Exit = Exit.PROVIDER_ERROR,
        temporary: bool = False,
        outage: bool = True,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.exit = exit
        self.temporary = temporary  # the same request may work in a moment
        self.outage = outage  # other requests would fail too
        self.retry_after = retry_after


class ContextOverflow(ModelError):
    def __init__(self, message: str, *, context_tokens: int | None) -> None:
        super().__init__(message, exit=Exit.CONTEXT_OVERFLOW, outage=False)
        self.context_tokens = context_tokens  # the real size, where the server names it


def refusal(*, status: int, headers: httpx.Headers, body: bytes, api_key: str | None) -> ModelError:
    text = scrub_text(redact(body[:20_000].decode(errors="replace"), [api_key]))
    message = f"HTTP {status}: {' '.join(text.split())[:500]}"
    if status == 413 or (status != 429 and OVERFLOW.search(text)):
        stated = STATED_CONTEXT.search(text)
        return ContextOverflow(message, context_tokens=int(stated[1]) if stated else None)
    if "image input is not supported" in text:  # llama.cpp says so with a 500, and still reads text
        return ModelError(message, outage=False)
    return ModelError(
        message,
        temporary=(status in (408, 409, 429) or status >= 500) and "insufficient_quota" not in text,
        outage=status not in (400, 422),
        retry_after=asked_pause(headers),
    )
