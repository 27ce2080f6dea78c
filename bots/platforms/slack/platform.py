import json
from contextlib import suppress
from html import escape
from typing import Any

from django.core.cache import cache
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from bots.attachments.download import Unavailable
from bots.attachments.network import time_limit
from bots.inbox.incoming import Incoming
from bots.models import Attachment, Conversation, Member, Message, Reply
from bots.outbox.errors import DeliveryError, TemporaryError, UnknownOutcome
from bots.platforms import http, reply_context
from bots.platforms.base import Platform, Rate, Sent
from bots.platforms.connections.link import Link
from bots.platforms.connections.sockets import dial
from bots.platforms.credentials import Credential, api_base
from bots.platforms.payloads import Payload
from bots.platforms.slack.events import read_event

# A bad token counts too: the replies wait while it is replaced.
TRY_LATER = {
    "ratelimited",
    "rate_limited",
    "service_unavailable",
    "invalid_auth",
    "token_expired",
    "token_revoked",
}
MAY_HAVE_WORKED = {"internal_error", "fatal_error", "request_timeout"}
LOOK_UP_SECONDS = 2  # for one event; Slack waits three for an acknowledgement
KEPT_NAME_SECONDS = 3600


class Slack(Platform):
    label = _("Slack")
    credential_fields = (
        Credential(
            "bot_token",
            _("Bot User OAuth Token"),
            pattern=r"xoxb-[!-~]+",
            expected=_("This token begins with xoxb-."),
        ),
        Credential(
            "app_token",
            _("App-Level Token"),
            _("With the scope connections:write."),
            pattern=r"xapp-[!-~]+",
            expected=_("This token begins with xapp-."),
        ),
        api_base(),
    )
    default_api_base = "https://slack.com"
    file_domains = ("slack.com", "slack-files.com", "slack-edge.com")
    dials = True
    has_threads = has_reactions = True
    writes_first_to = r"[UW][A-Z0-9]+"
    longest_text = 3500
    rates = (Rate(1, 1),)

    def listen(self, link: Link) -> None:
        me = self._call("auth.test")
        url = self._call("apps.connections.open", token="app_token")["url"].text
        with dial(url, link) as socket:
            for frame in map(Payload.parse, socket.frames()):
                match frame["type"].text:
                    case "hello":
                        link.up()
                    case "disconnect":  # routine, every few hours
                        return
                    case "events_api":
                        link.receive(self._read(frame["payload"]["event"], me))
                if frame["envelope_id"]:
                    socket.send(json.dumps({"envelope_id": frame["envelope_id"].text}))

    def send(self, reply: Reply) -> Sent:
        thread = (reply_context.thread_id(reply) or reply_context.quoted_id(reply)) if reply.topic else ""
        text = escape(reply.text, quote=False)
        asker = reply.message.member.external_id if reply.message else ""
        is_a_person = asker.isalnum()  # a form may name nobody
        if is_a_person and reply_context.is_late(reply) and not reply.conversation.is_direct:
            text = f"<@{asker}> {text}"
        posted = self._post(reply.conversation.external_id, text, thread=thread)
        return Sent(message_id=posted, topic_id=thread or posted)

    def write_to(self, sender: str, text: str) -> None:
        self._post(sender, escape(text, quote=False))

    def react(self, message: Message) -> None:
        target = {"channel": message.conversation.external_id, "timestamp": message.external_id}
        self._call("reactions.add", json={**target, "name": "ok_hand"})

    def download(self, attachment: Attachment) -> bytes:
        if "://" not in (url := attachment.source):
            with http.fetching():
                url = self._call("files.info", data={"file": url})["file"]["url_private"].text
        is_slacks = self.is_own_address(url, "slack.com")
        data = self.fetch_file(url, http.bearer(self.credential("bot_token")) if is_slacks else None)
        if data.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):  # Slack's sign-in page
            raise Unavailable(gettext_noop("the Slack app lacks the scope files:read"))
        return data

    def member_name(self, member: Member) -> str:
        return self._name_of(member.external_id)

    def conversation_title(self, conversation: Conversation) -> str:
        info = self._call("conversations.info", data={"channel": conversation.external_id})
        return info["channel"]["name"].text

    def _post(self, channel: str, text: str, *, thread: str = "") -> str:
        body = {"channel": channel, "text": text, "mrkdwn": False, "unfurl_links": False}
        if thread:
            body["thread_ts"] = thread
        return self._call("chat.postMessage", json=body)["ts"].text

    def _read(self, event: Payload, me: Payload) -> Incoming | None:
        def name_of(user: str) -> str:
            key = f"slack-name:{self.bot.pk}:{user}"
            return str(cache.get_or_set(key, lambda: self._name_of(user), KEPT_NAME_SECONDS))

        with time_limit(LOOK_UP_SECONDS):
            return read_event(event, me=me, name_of=name_of, file_of=lambda file: self._look_up("file", file))

    def _name_of(self, user_id: str) -> str:
        user = self._look_up("user", user_id)
        return user["profile"]["display_name"].text or user["real_name"].text

    def _look_up(self, kind: str, its_id: str) -> Payload:
        with suppress(DeliveryError):
            return self._call(f"{kind}s.info", data={kind: its_id})[kind]
        return Payload()

    def _call(self, method: str, *, token: str = "bot_token", **content: Any) -> Payload:
        headers = http.bearer(self.credential(token))
        answer = http.request("POST", f"{self.api_base}/api/{method}", headers=headers, **content)
        if answer.body["ok"].value is True:
            return answer.body
        error = answer.body["error"].text
        reason = error and http.refusal(error)
        if error in TRY_LATER:
            raise TemporaryError(reason, retry_after=answer.pause())
        raise UnknownOutcome(reason) if error in MAY_HAVE_WORKED else answer.failure(reason)
