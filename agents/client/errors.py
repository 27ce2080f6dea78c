import re

from agents.models import Exit, Provider
from agents.text import redact, scrub_text
from common.http import Answer, asked_pause

OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|range of input length"
    r"|exceeds the (available )?context|maximum model length|prompt is too long"
    r"|longer than the context length|input token count.{0,20} exceeds",
    re.IGNORECASE,
)
# DashScope, Anthropic and Gemini answer 400 to an unpaid bill or a wrong key.
BAD_ACCOUNT = re.compile(
    r"Arrearage|credit balance is too low|API_KEY_INVALID|valid API key|API key not valid"
)
# OpenAI's `insufficient_quota` is an empty account. DashScope's, with these words, is a minute's limit.
THROTTLED = re.compile(r"#token-limit|Allocated quota exceeded|Throttling")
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


def refusal(provider: Provider, answer: Answer) -> ModelError:
    status = answer.status
    text = scrub_text(redact(answer.content[:20_000].decode(errors="replace"), [provider.api_key]))
    message = f"HTTP {status}: {' '.join(text.split())[:500]}"
    if status == 413 or (status != 429 and OVERFLOW.search(text)):
        stated = STATED_CONTEXT.search(text)
        return ContextOverflow(message, context_tokens=int(stated[1]) if stated else None)
    if "image input is not supported" in text:  # llama.cpp says so with a 500, and still reads text
        return ModelError(message, outage=False)
    pause = asked_pause(answer.headers)
    is_spent = "insufficient_quota" in text and pause is None and not THROTTLED.search(text)
    return ModelError(
        message,
        temporary=(status in (408, 409, 429) or status >= 500) and not is_spent,
        outage=status not in (400, 422) or bool(BAD_ACCOUNT.search(text)),
        retry_after=pause,
    )
