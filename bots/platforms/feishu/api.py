"""Feishu's REST API: the tenant's token, and what its error codes mean."""

from typing import Any

from django.utils.translation import gettext as _

from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError
from bots.platforms import http
from bots.platforms.access import Grant, TokenRefused, with_token
from bots.platforms.base import Platform
from bots.platforms.payloads import Payload

TOKEN_REFUSED = {99991661, 99991663, 99991664, 99991668}
TRY_LATER = {11232, 11233, 230020, 230049, 99991400}  # most come as HTTP 400
MONTHS_QUOTA = 99991403  # it comes as HTTP 429, though no pause helps


class FeishuError(PermanentError):
    def __init__(self, reason: str, code: int) -> None:
        super().__init__(reason)
        self.code = code


def call(platform: Platform, method: str, path: str, **options: Any) -> Payload:
    return _checked(_with_token(platform, method, path, **options))


def file(platform: Platform, path: str) -> bytes:
    answer = _with_token(platform, "GET", path)
    if answer.status != 200:
        raise _failure(answer)
    return answer.content


def socket_endpoint(platform: Platform) -> Payload:
    secrets = {"AppID": platform.credential("app_id"), "AppSecret": platform.credential("app_secret")}
    return _checked(http.request("POST", f"{platform.api_base}/callback/ws/endpoint", json=secrets))["data"]


def _with_token(platform: Platform, method: str, path: str, **options: Any) -> http.Answer:
    base = f"{platform.api_base}/open-apis"

    def grant() -> Grant:
        secrets = {name: platform.credential(name) for name in ("app_id", "app_secret")}
        body = _checked(http.request("POST", f"{base}/auth/v3/tenant_access_token/internal", json=secrets))
        return Grant(body["tenant_access_token"].text, body["expire"].number or 0)

    def request(token: str) -> http.Answer:
        answer = http.request(method, f"{base}/{path}", headers=http.bearer(token), **options)
        if answer.body["code"].number in TOKEN_REFUSED:
            raise TokenRefused(str(_failure(answer)))
        return answer

    return with_token(platform.bot, grant=grant, call=request)


def _checked(answer: http.Answer) -> Payload:
    if answer.body["code"].number != 0:
        raise _failure(answer)
    return answer.body


def _failure(answer: http.Answer) -> DeliveryError:
    code = answer.body["code"].number
    if code is None:
        return answer.failure()
    reason = http.refusal(code, answer.body["msg"].text)
    if code == MONTHS_QUOTA:
        return FeishuError(_("The app has used up this month's API calls at Feishu (%d).") % code, code)
    if code in TRY_LATER:
        return TemporaryError(reason, retry_after=answer.pause("x-ogw-ratelimit-reset"))
    failure = answer.failure(reason)
    return FeishuError(reason, code) if isinstance(failure, PermanentError) else failure
