"""Speech to text, by a provider that answers /audio/transcriptions."""

import json
import re
import time
from functools import cache
from typing import Any

import httpx

from agents.models import Provider
from agents.text import scrub_text, to_json
from agents.usage import Usage, add_daily_usage
from common import sounds
from common.deadlines import Deadline, release_connection
from common.text import storable

from .calls import FIRST_RETRY_SECONDS, with_fallbacks
from .errors import ModelError, refusal
from .health import health_of
from .http import post

LONGEST_TEXT = 8000
SPEECH_MODEL = re.compile(r"whisper|transcribe|sensevoice|paraformer|\basr\b", re.IGNORECASE)
# Whisper learnt from subtitles. For noise it writes their captions and credits, or one phrase over and over.
INVENTED = re.compile(
    r"\[[^\]]*\]|[♪♫]|^\W*[(（][^)）]*[)）]\W*$|^\W*you\W*$"
    r"|(?:(?:thanks|thank you)(?: so much)? for watching|please (?:like and )?subscribe(?: to my channel)?"
    r"|subtitles by the amara\.org community|字幕由\s*amara\.org\s*社[区群]提供"
    r"|(?:中文)?字幕(?:by|志愿者|制作)\W*\w*"
    r"|请不吝点赞.{0,30}栏目|(?:谢谢|感谢)(?:大家|您的?)?[观收]看"
    r"|ご[視视][聴听]ありがとうございました|시청해\s*주셔서 감사합니다)[.!。！]*",
    re.IGNORECASE,
)
STUCK = re.compile(r"(\D.{0,40}?)\1{4,}")
SPACE_IN_CHINESE = re.compile(r"(?<=[一-鿿]) (?=\d)|(?<=\d) (?=[一-鿿])")
SOUNDS_LIKE_BUILDING = re.compile(r"(?<=[\d一二三四五六七八九十])[洞动冻](?=[\d一二三四五六七八九十的])")


def transcribe(provider: Provider, sound: bytes, *, extension: str) -> str:
    """Empty if nothing was said. Raises the last ModelError if neither it nor its fallbacks answer."""
    for candidate in with_fallbacks(provider):
        try:
            return _as_said(_ask(candidate, sound, extension))
        except ModelError as error:
            failure = error
    raise failure


def is_transcriber(provider: Provider) -> bool:
    """Whether a bot transcribes with it, or else its model's name says so."""
    if SPEECH_MODEL.search(provider.model):
        return True
    chosen = Provider.objects.filter(transcribing_bots__isnull=False)
    return any(provider in with_fallbacks(each) for each in chosen)


def send_silence(provider: Provider, deadline: Deadline) -> None:
    _send(provider, sounds.wav_of(bytes(2 * sounds.RATE)), "wav", deadline)


def _ask(provider: Provider, sound: bytes, extension: str) -> str:
    health, deadline = health_of(provider), Deadline(provider.timeout_seconds)
    if not health.admit(timeout=provider.timeout_seconds):
        raise ModelError("Paused after failing; it will be tried again shortly")
    for attempt in range(provider.retries + 1):
        try:
            text = _send(provider, sound, extension, deadline)
        except ModelError as error:
            failure, wait = error, error.retry_after or FIRST_RETRY_SECONDS * 2**attempt
            if not error.temporary or attempt == provider.retries or wait >= deadline.remaining:
                break
            time.sleep(wait)
        else:
            health.answered()
            return text
    if failure.outage:
        health.failed(problem=str(failure), retry_after=failure.retry_after)
    else:
        health.answered()
    raise failure


def _send(provider: Provider, sound: bytes, extension: str, deadline: Deadline) -> str:
    fields = {"model": provider.model, "response_format": "json", **(provider.extra_body or {})}
    form = httpx.Request(
        "POST",
        "/",
        data={name: v if isinstance(v, str) else to_json(v) for name, v in fields.items() if v is not None},
        files={"file": (f"voice.{extension}", sound)},  # servers tell the format by the name
    )
    release_connection()
    content_type = form.headers["Content-Type"]
    answer = post(
        provider, "/audio/transcriptions", form.read(), content_type=content_type, deadline=deadline
    )
    if not 200 <= answer.status < 300:
        raise refusal(provider, answer)
    add_daily_usage(provider=provider, usage=Usage(0, 0))
    try:
        return storable(scrub_text(json.loads(answer.content)["text"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError("The answer is not a transcription; check the address") from None


def _as_said(text: str) -> str:
    text = " ".join(text[:LONGEST_TEXT].split())
    text = INVENTED.sub("", STUCK.sub(r"\1", _simplifier().convert(text))).strip()
    text = SOUNDS_LIKE_BUILDING.sub("栋", SPACE_IN_CHINESE.sub("", text))
    return text if re.search(r"\w", text) else ""


@cache
def _simplifier() -> Any:
    """Whisper writes Mandarin in either script, as it happens."""
    from opencc import OpenCC  # few sites need it

    return OpenCC("t2s")
