import json
import re
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.attachments.network import time_limit
from bots.inbox.incoming import Incoming
from bots.models import Attachment, Conversation, Member, Message, Reply
from bots.outbox.errors import DeliveryError
from bots.platforms import http, reply_context
from bots.platforms.base import Platform, Rate, Sent
from bots.platforms.connections.link import Link
from bots.platforms.credentials import Credential, api_base
from bots.platforms.events import receive
from bots.platforms.feishu import api, stream
from bots.platforms.feishu.callbacks import verified_payload
from bots.platforms.feishu.events import read_event
from bots.platforms.feishu.identity import own_id
from bots.platforms.health import note_error
from bots.platforms.payloads import Payload

NO_THREADS_HERE = {230071, 230072}
NOTHING_TO_ANSWER = {230011, 231003, 230019}  # the message was recalled or deleted, or its topic is gone
MEMBER_PAGES = 50
FORWARD_SECONDS = 2.5  # Feishu waits three for an acknowledgement

_MARKUP = re.compile(r"<(?=\s*[/A-Za-z])|\](?=\()")


class Feishu(Platform):
    label = _("Feishu / Lark")
    credential_fields = (
        Credential("app_id", _("App ID"), secret=False),
        Credential("app_secret", _("App Secret")),
        Credential(
            "verification_token",
            _("Verification Token"),
            _("Only for callbacks. Leave empty for the long connection, which needs no public address."),
            required=False,
        ),
        Credential("encrypt_key", _("Encrypt Key"), _("With callbacks, if the app has one."), required=False),
        api_base(_("Leave empty for Feishu. For Lark, enter https://open.larksuite.com.")),
    )
    default_api_base = "https://open.feishu.cn"
    has_threads = has_reactions = True
    writes_first_to = r"ou_\w+"
    deduplicates = True
    deduplicates_for = timedelta(hours=1)
    longest_text = 10_000
    rates = (Rate(5, 1),)

    def check_credentials(self) -> None:
        super().check_credentials()
        if self.credential("encrypt_key") and not self.credential("verification_token"):
            raise ValidationError(_("encrypt_key is for callbacks, which also need verification_token."))

    @property
    def dials(self) -> bool:
        return not self.credential("verification_token")

    @property
    def inbound_path(self) -> str:
        return "" if self.dials else f"/hooks/{self.bot.slug}/"

    def listen(self, link: Link) -> None:
        endpoint = api.socket_endpoint(self)
        own_id(self)  # now, while no event is waiting for it
        stream.listen(link, endpoint=endpoint, read=self._read)

    def callback(self, request: HttpRequest) -> HttpResponse:
        if self.dials:
            raise Http404
        payload = verified_payload(
            request, token=self.credential("verification_token"), encrypt_key=self.credential("encrypt_key")
        )
        if payload is None:
            error = gettext("A callback was refused. Check the Verification Token and the Encrypt Key.")
            note_error(platform=self, error=error)
            return HttpResponseForbidden()
        if payload["type"].text == "url_verification":
            return JsonResponse({"challenge": payload["challenge"].text})
        receive(platform=self, incoming=self._read(payload))
        return JsonResponse({})

    def send(self, reply: Reply) -> Sent:
        body = _text_message(reply.text) | {"uuid": str(reply.key)}
        if answered := reply_context.quoted_id(reply):
            try:
                return self._answer(answered, body, in_thread=reply.topic is not None)
            except api.FeishuError as refusal:
                if refusal.code not in NOTHING_TO_ANSWER:
                    raise
        chat = {"receive_id": reply.conversation.external_id}
        return self._post("im/v1/messages?receive_id_type=chat_id", body | chat)

    def write_to(self, sender: str, text: str) -> None:
        self._post("im/v1/messages?receive_id_type=open_id", _text_message(text) | {"receive_id": sender})

    def react(self, message: Message) -> None:
        path = f"{_message_path(message.external_id)}/reactions"
        api.call(self, "POST", path, json={"reaction_type": {"emoji_type": "OK"}})

    def download(self, attachment: Attachment) -> bytes:
        with http.fetching():
            return api.file(self, attachment.source)

    def member_name(self, member: Member) -> str:
        path, query = f"{_chat_path(member.conversation)}/members", {"page_size": "100"}
        for _page in range(MEMBER_PAGES):
            page = api.call(self, "GET", path, params=query)["data"]
            names = {each["member_id"].text: each["name"].text for each in page["items"].items}
            if member.external_id in names or not page["has_more"]:
                return names.get(member.external_id, "")
            query["page_token"] = page["page_token"].text
        return ""

    def conversation_title(self, conversation: Conversation) -> str:
        return api.call(self, "GET", _chat_path(conversation))["data"]["name"].text

    def _answer(self, message_id: str, body: dict[str, Any], *, in_thread: bool) -> Sent:
        try:
            return self._post(f"{_message_path(message_id)}/reply", body | {"reply_in_thread": in_thread})
        except api.FeishuError as refusal:
            if not (in_thread and refusal.code in NO_THREADS_HERE):
                raise
        return self._answer(message_id, body, in_thread=False)

    def _post(self, path: str, body: dict[str, Any]) -> Sent:
        data = api.call(self, "POST", path, json=body)["data"]
        return Sent(message_id=data["message_id"].text, topic_id=data["thread_id"].text)

    def _read(self, payload: Payload) -> Incoming | None:
        return read_event(payload, own_id=lambda: own_id(self), open_forward=self._open_forward)

    def _open_forward(self, message_id: str) -> list[Payload]:
        try:
            with time_limit(FORWARD_SECONDS):
                return api.call(self, "GET", _message_path(message_id))["data"]["items"].items
        except DeliveryError as error:
            note_error(platform=self, error=gettext("A forward could not be opened. %s") % error)
            return []


def defuse(text: str) -> str:
    """Feishu reads tags such as <at> and Markdown links even in plain text. An unseen space breaks them."""
    return _MARKUP.sub("\\g<0>\u200b", text)


def _text_message(text: str) -> dict[str, str]:
    return {"msg_type": "text", "content": json.dumps({"text": defuse(text)}, ensure_ascii=False)}


def _message_path(message_id: str) -> str:
    return f"im/v1/messages/{quote(message_id, safe='')}"


def _chat_path(conversation: Conversation) -> str:
    return f"im/v1/chats/{quote(conversation.external_id, safe='')}"
