import uuid
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.models import Attachment, Conversation, Cursor, Member, Poster, Reply
from bots.outbox.errors import DeliveryError, PermanentError, WindowClosed
from bots.outbox.windows import why_closed
from bots.platforms import http
from bots.platforms.base import Sent
from bots.platforms.credentials import Credential, api_base
from bots.platforms.events import receive, receive_failure
from bots.platforms.health import note_error
from bots.platforms.one_to_one import OneToOne
from bots.platforms.payloads import Payload
from bots.platforms.pulling import Page, Pulled, announce
from bots.platforms.scans import greeting, note_scan
from bots.platforms.wechat_kf import api
from bots.platforms.wechat_kf.callbacks import element, opened
from bots.platforms.wechat_kf.messages import read_entry

TOKEN_LASTS = timedelta(minutes=9)  # of its ten
CLOCKS_DIFFER = timedelta(minutes=1)
TOO_LATE, TOO_MANY = 4, 6
FAILURES = {
    5: _("the session has ended"),
    8: _("the company is not verified"),
    10: _("this person refuses messages"),
    11: _("nobody of the company has signed in to the WeCom app"),
}
CHECK_THE_KEYS = _("A callback was refused. Check the Corp ID, the Token and the EncodingAESKey.")


class WeChatKf(OneToOne, Pulled):
    label = _("WeChat Customer Service")
    credential_fields = (
        Credential("corp_id", _("Corp ID"), secret=False),
        Credential("secret", _("Secret"), _("Of the app that may call WeChat Customer Service.")),
        Credential(
            "open_kfid", _("Service account ID"), _("Its open_kfid, which begins with wk."), secret=False
        ),
        Credential("token", _("Callback Token")),
        Credential(
            "encoding_aes_key",
            "EncodingAESKey",
            pattern="[A-Za-z0-9+/]{43}",
            expected=_("It has 43 letters and digits."),
        ),
        api_base(),
    )
    default_api_base = "https://qyapi.weixin.qq.com"
    deduplicates = True
    longest_text = 680  # the limit is 2,048 bytes
    reply_window = timedelta(hours=48)
    allowance = 5

    def handshake(self, request: HttpRequest) -> HttpResponse:
        if "echostr" not in request.GET:
            return super().handshake(request)
        echo = self._opened(request.GET["echostr"].replace(" ", "+"), request)
        if echo is None:
            return self.refuse(str(CHECK_THE_KEYS))
        return HttpResponse(echo, content_type="text/plain")

    def callback(self, request: HttpRequest) -> HttpResponse:
        xml = self._opened(element(request.body, "Encrypt"), request)
        if xml is None:
            return self.refuse(str(CHECK_THE_KEYS))
        if element(xml, "Event") == "kf_msg_or_event":
            if (account := element(xml, "OpenKfId")) == self.credential("open_kfid"):
                announce(bot=self.bot, token=element(xml, "Token"))
            else:
                error = gettext("A message to another account (%s) was ignored.") % account
                note_error(platform=self, error=error)
        return HttpResponse("success")

    def pull(self, cursor: Cursor) -> Page:
        account = self.credential("open_kfid")
        owner, _space, position = cursor.position.partition(" ")
        position = position if owner == account else ""
        is_fresh = cursor.announced_at and timezone.now() - cursor.announced_at < TOKEN_LASTS
        given = {"open_kfid": account, "cursor": position, "token": is_fresh and cursor.token}
        page = api.post(self, "kf/sync_msg", **{name: value for name, value in given.items() if value})
        for entry in page["msg_list"].items:
            # The first call brings three days of talk, which somebody else has answered.
            if (entry["send_time"].time() or timezone.now()) > self.bot.created_at - CLOCKS_DIFFER:
                self._take(entry)
        return Page(f"{account} {page['next_cursor'].text or position}", page["has_more"].number == 1)

    def send_text(self, reply: Reply) -> Sent:
        # The same on every retry. "Send again" moves `held_until`, as the id of a failed send stays taken.
        message_id = uuid.uuid5(reply.key, str(reply.held_until.timestamp())).hex
        to = {"touser": reply.conversation.external_id, "open_kfid": self.credential("open_kfid")}
        with suppress(api.AlreadySent):
            api.post(self, "kf/send_msg", msgid=message_id, **to, **_text(reply.text))
        return Sent(message_id=message_id)

    def download(self, attachment: Attachment) -> bytes:
        with http.fetching():
            return api.media(self, attachment.source)

    def poster_link(self, poster: Poster) -> str:
        way = api.post(self, "kf/add_contact_way", open_kfid=self.credential("open_kfid"), scene=poster.key)
        return way["url"].text

    def member_name(self, member: Member) -> str:
        return self._nickname(member.external_id)

    def conversation_title(self, conversation: Conversation) -> str:
        return self._nickname(conversation.external_id)

    def _nickname(self, person: str) -> str:
        found = api.post(self, "kf/customer/batchget", external_userid_list=[person])["customer_list"]
        return next((each["nickname"].text for each in found.items), "")

    def _opened(self, sealed: str, request: HttpRequest) -> bytes | None:
        token, key, corp_id = map(self.credential, ("token", "encoding_aes_key", "corp_id"))
        return opened(sealed, request.GET, token=token, aes_key=key, corp_id=corp_id)

    def _take(self, entry: Payload) -> None:
        event = entry["event"]
        match event["event_type"].text:
            case "enter_session":
                self._welcome(entry)
            case "msg_send_fail":
                failure = _failure(event["fail_type"].number or 0)
                receive_failure(platform=self, message_id=event["fail_msgid"].text, failure=failure)
            case _:
                receive(platform=self, incoming=read_entry(entry))

    def _welcome(self, entry: Payload) -> None:
        """The greeting is tried once, past the outbox: its code lasts 20 seconds."""
        event, bot = entry["event"], self.bot
        person, poster = event["external_userid"].text, bot.posters.filter(key=event["scene"].text).first()
        if poster and person:
            note_scan(poster=poster, person=person, at=entry["send_time"].time() or timezone.now())
        chat = bot.conversations.filter(external_id=person).first()
        chat = chat or Conversation(bot=bot, mode=bot.new_conversations)
        if event["welcome_code"] and chat.mode != Conversation.Mode.SHADOW:
            text = _text(greeting(poster, language=chat.reply_language))
            close_old_connections()
            with suppress(DeliveryError):
                api.post(self, "kf/send_msg_on_event", code=event["welcome_code"].text, **text)


def _text(words: str) -> dict[str, Any]:
    return {"msgtype": "text", "text": {"content": words.replace("<", "＜")}}  # WeChat makes a link of <a>


def _failure(kind: int) -> DeliveryError:
    if kind in (TOO_LATE, TOO_MANY):
        return WindowClosed(why_closed())
    return PermanentError(http.refusal(FAILURES.get(kind, f"fail_type {kind}")))
