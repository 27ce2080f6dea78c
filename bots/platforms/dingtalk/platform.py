import json
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.db import close_old_connections
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.models import Attachment, Reply
from bots.outbox.errors import PermanentError, TemporaryError
from bots.platforms import http
from bots.platforms.access import Grant, TokenRefused, with_token
from bots.platforms.base import Platform, Rate, Sent
from bots.platforms.connections.link import Link
from bots.platforms.connections.sockets import dial
from bots.platforms.credentials import Credential, api_base
from bots.platforms.dingtalk.messages import read_message
from bots.platforms.payloads import Payload

MESSAGES = "/v1.0/im/bot/messages/get"
WEBHOOK_TRY_LATER = {-1, 130101, 410100, 660026}  # busy, and three ways to say "too fast"
WEBHOOK_MARGIN = timedelta(minutes=1)
TOO_FAST = ("qps", "throttl", "too.fast", "toofast", "too.many.")  # in the API's error codes


class DingTalk(Platform):
    label = _("DingTalk")
    credential_fields = (
        Credential("client_id", _("Client ID (AppKey)"), secret=False),
        Credential("client_secret", _("Client Secret (AppSecret)")),
        Credential(
            "robot_code", _("RobotCode"), _("Only if it is not the Client ID."), secret=False, required=False
        ),
        api_base(),
    )
    default_api_base = "https://api.dingtalk.com"
    file_domains = ("dingtalk.com", "aliyuncs.com", "alicdn.com")
    dials = True
    sees_all_messages = False
    writes_first_to = r"[^$].*"  # not an outsider
    longest_text = 4000
    rates = (Rate(20, 60),)

    def listen(self, link: Link) -> None:
        request = {
            "clientId": self.credential("client_id"),
            "clientSecret": self.credential("client_secret"),
            "subscriptions": [{"type": "CALLBACK", "topic": MESSAGES}],
        }
        opened = self._post("gateway/connections/open", request)
        query = urlencode({"ticket": opened["ticket"].text})
        with dial(f"{opened['endpoint'].text}?{query}", link) as socket:
            link.up()
            for frame in map(Payload.parse, socket.frames()):
                topic = frame["headers"]["topic"].text
                if topic == MESSAGES:
                    link.receive(read_message(Payload.parse(frame["data"].text)))
                elif topic == "disconnect":  # routine; nothing more comes on this socket
                    return
                if topic:
                    socket.send(json.dumps(acknowledgement(frame)))

    def send(self, reply: Reply) -> Sent:
        # Plain text both ways: it has no markup, and mentions nobody unless a field of the request says so.
        if webhook := self._live_webhook(reply):
            with suppress(PermanentError):  # it has expired after all
                return self._answer(webhook, reply)
        return self._tell(reply)

    def write_to(self, sender: str, text: str) -> None:
        result = self._call("robot/oToMessages/batchSend", userIds=[sender], **_text_message(text))
        if result["flowControlledStaffIdList"]:
            raise TemporaryError(http.refusal("flowControlledStaffIdList"))
        if result["invalidStaffIdList"]:
            raise PermanentError(http.refusal("invalidStaffIdList"))

    def download(self, attachment: Attachment) -> bytes:
        if "://" not in (url := attachment.source):
            with http.fetching():
                url = self._call("robot/messageFiles/download", downloadCode=url)["downloadUrl"].text
        return self.fetch_file(url)

    def _live_webhook(self, reply: Reply) -> str:
        address = Payload.parse(reply.message.return_address or "" if reply.message else "")
        url, expires = address["webhook"].text, address["expires"].time(per_second=1000)
        is_live = expires and timezone.now() + WEBHOOK_MARGIN < expires
        return url if is_live and self.is_own_address(url, "dingtalk.com") else ""

    def _answer(self, webhook: str, reply: Reply) -> Sent:
        body: dict[str, Any] = {"msgtype": "text", "text": {"content": reply.text}}
        if reply.message and not reply.conversation.is_direct:
            body["at"] = {"atUserIds": [reply.message.member.external_id]}  # a robot cannot quote
        answer = http.request("POST", webhook, json=body)
        code = answer.body["errcode"].number
        if code == 0:
            return Sent()
        reason = http.refusal(code, answer.body["errmsg"].text) if code else ""
        raise TemporaryError(reason) if code in WEBHOOK_TRY_LATER else answer.failure(reason)

    def _tell(self, reply: Reply) -> Sent:
        """By the API, which needs no message to answer."""
        chat = reply.conversation
        if chat.is_direct:
            sender = chat.members.values_list("external_id", flat=True).first()
            close_old_connections()
            self.write_to(sender or "", reply.text)
        else:
            self._call(
                "robot/groupMessages/send", openConversationId=chat.external_id, **_text_message(reply.text)
            )
        return Sent()

    def _call(self, path: str, **body: Any) -> Payload:
        body["robotCode"] = self.credential("robot_code") or self.credential("client_id")
        return with_token(self.bot, grant=self._grant, call=lambda token: self._post(path, body, token=token))

    def _grant(self) -> Grant:
        secrets = {"appKey": self.credential("client_id"), "appSecret": self.credential("client_secret")}
        body = self._post("oauth2/accessToken", secrets)
        return Grant(body["accessToken"].text, body["expireIn"].number or 0)

    def _post(self, path: str, body: dict[str, Any], *, token: str = "") -> Payload:
        headers = {"Accept": "application/json"} | ({"x-acs-dingtalk-access-token": token} if token else {})
        answer = http.request("POST", f"{self.api_base}/v1.0/{path}", json=body, headers=headers)
        if answer.status == 200 and answer.body:
            return answer.body
        code = answer.body["code"].text
        reason = code and http.refusal(code, answer.body["message"].text)
        if token and (code == "InvalidAuthentication" or answer.status == 401):
            raise TokenRefused(reason)
        if any(word in code.lower() for word in TOO_FAST):
            raise TemporaryError(reason)
        raise answer.failure(reason)


def _text_message(text: str) -> dict[str, str]:
    return {"msgKey": "sampleText", "msgParam": json.dumps({"content": text}, ensure_ascii=False)}


def acknowledgement(frame: Payload) -> dict[str, Any]:
    """A ping gets its own data back."""
    return {
        "code": 200,
        "headers": {"messageId": frame["headers"]["messageId"].text, "contentType": "application/json"},
        "message": "OK",
        "data": frame["data"].text if frame["type"].text == "SYSTEM" else '{"response": null}',
    }
