"""Who a visitor is: a random sender id of the server's making, in a signed cookie."""

import secrets
import unicodedata
from collections.abc import Mapping

from django.conf import settings
from django.core import signing
from django.http import HttpResponse

from bots.models import Bot

COOKIE = "groupdesk_visitor"
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers keep one; each visit renews it
MAX_NICKNAME_LENGTH = 40
DESK_NAMES = ["groupdesk", "desk", "help desk", "服务台"]
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def visitor_of(cookies: Mapping[str, str]) -> str | None:
    try:
        return signing.Signer(salt=COOKIE).unsign(cookies.get(COOKIE, ""))
    except signing.BadSignature:
        return None


def new_visitor() -> str:
    return f"web-{secrets.token_hex(12)}"


def remember(response: HttpResponse, visitor: str) -> None:
    response.set_cookie(
        COOKIE,
        signing.Signer(salt=COOKIE).sign(visitor),
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def visible(nickname: str) -> str:
    """On one line, without characters that hide or that turn the text around."""
    hidden = {"Cc", "Cf", "Cs"}
    shown = (each for each in nickname if unicodedata.category(each) not in hidden or each.isspace())
    return " ".join("".join(each for each in shown if each not in BLANK_LETTERS).split())


def passes_for_desk(nickname: str, bot: Bot) -> bool:
    return _skeleton(nickname) in {_skeleton(name) for name in [bot.name, bot.slug, *DESK_NAMES] if name}


def _skeleton(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())) or name
