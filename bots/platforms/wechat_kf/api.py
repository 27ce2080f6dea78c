"""Calls to WeCom's server API, which refuses with HTTP 200 and a code."""

from typing import Any

from bots.outbox.errors import PermanentError, TemporaryError, WindowClosed
from bots.platforms import http
from bots.platforms.access import Grant, TokenRefused, with_token
from bots.platforms.base import Platform
from bots.platforms.payloads import Payload


class AlreadySent(PermanentError):
    pass


REFUSALS = {
    **dict.fromkeys([40001, 40014, 42001], TokenRefused),
    **dict.fromkeys([-1, 45009, 45033], TemporaryError),  # busy, too often, too many at once
    **dict.fromkeys([95001, 95002], WindowClosed),  # the five messages, the 48 hours
    95033: AlreadySent,
}


def post(platform: Platform, path: str, **body: Any) -> Payload:
    answer = _with_token(platform, "POST", path, json=body)
    if answer.body["errcode"].number != 0:
        raise answer.failure()
    return answer.body


def media(platform: Platform, media_id: str) -> bytes:
    return _with_token(platform, "GET", "media/get", media_id=media_id).content


def _with_token(platform: Platform, method: str, path: str, json: Any = None, **query: str) -> http.Answer:
    def grant() -> Grant:
        secrets = {"corpid": platform.credential("corp_id"), "corpsecret": platform.credential("secret")}
        body = _request(platform, "GET", "gettoken", params=secrets).body
        return Grant(body["access_token"].text, body["expires_in"].number or 0)

    def call(token: str) -> http.Answer:
        return _request(platform, method, path, params={"access_token": token, **query}, json=json)

    return with_token(platform.bot, grant=grant, call=call)


def _request(platform: Platform, method: str, path: str, **options: Any) -> http.Answer:
    answer = http.request(method, f"{platform.api_base}/cgi-bin/{path}", **options)
    if code := answer.body["errcode"].number:
        raise REFUSALS.get(code, PermanentError)(http.refusal(code, answer.body["errmsg"].text))
    if answer.status != 200:
        raise answer.failure()
    return answer
