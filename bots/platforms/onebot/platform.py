import base64
import uuid
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from bots.attachments.download import Unavailable
from bots.attachments.network import deadline_in
from bots.models import Attachment, Conversation, Message, Reply
from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError, UnknownOutcome
from bots.platforms import http, reply_context
from bots.platforms.base import Platform, Sent
from bots.platforms.connections.calls import RESULT_SECONDS
from bots.platforms.connections.link import calls_of
from bots.platforms.credentials import Credential, api_base
from bots.platforms.onebot.events import DIRECT
from bots.platforms.payloads import Payload

QUESTION_SECONDS = 5
UNKNOWN_ACTION = 1404
OK_FACE = "124"


class Unsupported(PermanentError):
    """This QQ client does not know the action."""


class OneBot(Platform):
    label = _("QQ (OneBot v11)")
    credential_fields = (
        Credential(
            "access_token",
            _("Access token"),
            _("Make up a long password, and enter the same one in the QQ client."),
        ),
        api_base(_("Only if the QQ client serves photos from a private address of its own.")),
    )
    sends_over_socket = True
    has_reactions = True
    marks_bots = False
    longest_text = 3000
    file_domains = ("nt.qq.com.cn", "qpic.cn", "ftn.qq.com")

    @property
    def keeps_connection(self) -> bool:
        return True

    @property
    def inbound_path(self) -> str:
        return f"/ws/onebot/{self.bot.slug}/"

    def send(self, reply: Reply) -> Sent:
        # Always segments: a string would be searched for CQ codes, which can ping everyone.
        text = _segment("text", text=reply.text)
        target = reply.conversation.external_id
        if target.startswith(DIRECT):
            result = self.call(
                "send_private_msg", user_id=_number(target.removeprefix(DIRECT)), message=[text]
            )
        else:
            result = self.call("send_group_msg", group_id=_number(target), message=[*_opening(reply), text])
        return Sent(message_id=result["message_id"].text)

    def react(self, message: Message) -> None:
        """The standard has none. NapCat and LLOneBot know the first action, and Lagrange the second."""
        target: dict[str, Any] = {
            "seconds": QUESTION_SECONDS,
            "message_id": Payload(message.external_id).number,
        }
        try:
            self.call("set_msg_emoji_like", emoji_id=OK_FACE, **target)
        except Unsupported:
            group = _number(message.conversation.external_id)
            self.call("set_group_reaction", group_id=group, code=OK_FACE, is_add=True, **target)

    def download(self, attachment: Attachment) -> bytes:
        """If the link fails, the client has a new one or the file, for the process that holds its socket."""
        url, _, name = attachment.source.partition("\n")
        try:
            return self.fetch_file(url)
        except Unavailable:
            image = self.ask("get_image", file=name) if name else Payload()
            if image["base64"]:
                return base64.b64decode(image["base64"].text)
            if image["url"].text.startswith("http"):
                return self.fetch_file(image["url"].text)
            raise

    def ask(self, action: str, **params: Any) -> Payload:
        """For what not every client knows. Empty if no answer comes."""
        with suppress(DeliveryError):
            return self.call(action, seconds=deadline_in(QUESTION_SECONDS).remaining, **params)
        return Payload()

    def conversation_title(self, conversation: Conversation) -> str:
        group = _number(conversation.external_id)
        return self.call("get_group_info", seconds=QUESTION_SECONDS, group_id=group)["group_name"].text

    def call(self, action: str, *, seconds: float = RESULT_SECONDS, **params: Any) -> Payload:
        echo = uuid.uuid4().hex
        frame = {"action": action, "params": params, "echo": echo}
        result = calls_of(self.bot).call(echo, frame, seconds=seconds)
        if result["status"].text in ("ok", "async"):
            return result["data"]
        code, words = result["retcode"].number, result["wording"].text or result["message"].text
        reason = http.refusal(code, words).strip()
        if code == UNKNOWN_ACTION:
            raise Unsupported(reason)
        if "timeout" in words.lower() or "超时" in words:
            raise UnknownOutcome(reason)  # the client gave up waiting for QQ, which may still send it
        if code == 1429 or "频" in words or "rate limit" in words.lower():
            raise TemporaryError(reason)
        raise PermanentError(reason)


def _opening(reply: Reply) -> list[dict[str, Any]]:
    """Quote the question. The client forgets old messages and drops the quote, so a late reply also @s."""
    quoted = reply_context.quoted_id(reply)
    segments = [_segment("reply", id=quoted)] if quoted else []
    if reply.message and reply_context.is_late(reply) and reply.message.member.external_id.isdecimal():
        segments += [_segment("at", qq=reply.message.member.external_id), _segment("text", text=" ")]
    return segments


def _segment(kind: str, **data: str) -> dict[str, Any]:
    return {"type": kind, "data": data}


def _number(text: str) -> int | str:
    return int(text) if text.isdecimal() else text
