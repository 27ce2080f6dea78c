import json
import re
import uuid
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from bots.attachments.download import Unavailable
from bots.models import Attachment, Reply
from bots.outbox.errors import PermanentError, TemporaryError
from bots.platforms import http
from bots.platforms.base import Platform, Rate, Sent
from bots.platforms.ciphers import decrypt_wecom
from bots.platforms.connections.link import Evicted, Link, calls_of
from bots.platforms.connections.sockets import dial
from bots.platforms.credentials import Credential, api_base
from bots.platforms.payloads import Payload
from bots.platforms.wecom.messages import read_callback

ANSWERABLE_FOR = timedelta(minutes=5)  # later, a message of its own is more likely to be noticed
NOT_SUBSCRIBED = 846609
TRY_LATER = {-1, 45009, 45033, 846607, NOT_SUBSCRIBED}  # busy, and three ways to say "too often"
DIRECT, GROUP = 1, 2

# All that a bot sends is read as Markdown, and WeCom documents no way to escape it.
_LOOKALIKES = str.maketrans("<*`", "＜＊｀")
_LINK_OR_MARK = re.compile(
    r"(https?://[\w./?#&=%~+:-]+)|(?<![^\W_])_|~(?=~)|^[ \t]*(?:#+\s|>)", re.MULTILINE | re.ASCII
)
_WIDE = str.maketrans("_~#>", "＿～＃＞")


class WeCom(Platform):
    label = _("WeCom AI bot")
    credential_fields = (
        Credential("bot_id", _("Bot ID"), secret=False),
        Credential("secret", _("Secret")),
        Credential(
            "bot_name",
            _("The bot's name in WeCom"),
            _("Needed if the name has a space in it, to tell where the @ ends."),
            secret=False,
            required=False,
            pattern=r"[^\n\0]+",
            expected=_("Give it on one line."),
        ),
        api_base(schemes="ws|http"),
    )
    default_api_base = "wss://openws.work.weixin.qq.com"
    file_domains = ("myqcloud.com", "qpic.cn", "weixin.qq.com")
    dials = True
    sees_all_messages = False
    sends_over_socket = True
    longest_text = 6000  # the limit is 20,480 bytes
    rates = (Rate(30, 60), Rate(1000, 3600))

    def listen(self, link: Link) -> None:
        with dial(re.sub("^http", "ws", self.api_base), link, standard_pings=False) as socket:
            secrets = {name: self.credential(name) for name in ("bot_id", "secret")}
            socket.send(json.dumps(_command("aibot_subscribe", secrets)))
            _check(Payload.parse(socket.next_frame()))
            link.up(socket.calls)
            for frame in map(Payload.parse, socket.frames(ping=lambda: json.dumps(_command("ping")))):
                match frame["cmd"].text:
                    case "":
                        socket.calls.answer(frame["headers"]["req_id"].text, frame)
                        if frame["errcode"].number == NOT_SUBSCRIBED:
                            _check(frame)  # the socket is open but deaf, so it is dialled again
                    case "aibot_msg_callback":
                        link.receive(read_callback(frame, bot_name=self.credential("bot_name")))
                    case _ if frame["body"]["event"]["eventtype"].text == "disconnected_event":
                        raise Evicted

    def send(self, reply: Reply) -> Sent:
        text, message = defuse(reply.text), reply.message
        if message and message.return_address and timezone.now() - message.received_at < ANSWERABLE_FOR:
            body = {"msgtype": "stream", "stream": {"id": reply.key.hex, "finish": True, "content": text}}
            with suppress(PermanentError):  # that request is no longer known, as after a reconnect
                return self._call(_command("aibot_respond_msg", body, request=message.return_address))
        chat = reply.conversation
        to = {"chatid": chat.external_id, "chat_type": DIRECT if chat.is_direct else GROUP}
        markdown = {"msgtype": "markdown", "markdown": {"content": text}}
        return self._call(_command("aibot_send_msg", {**to, **markdown}))

    def download(self, attachment: Attachment) -> bytes:
        source = Payload.parse(attachment.source)
        data = self.fetch_file(source["url"].text)
        try:
            return decrypt_wecom(data, source["aeskey"].text) if source["aeskey"] else data
        except ValueError:
            raise Unavailable(gettext_noop("it could not be decrypted")) from None

    def _call(self, command: dict[str, Any]) -> Sent:
        _check(calls_of(self.bot).call(command["headers"]["req_id"], command))
        return Sent()  # WeCom gives a message no id


def defuse(text: str) -> str:
    """The same to read, but with no mention, tag, labelled link or emphasis left in it."""
    text = text.translate(_LOOKALIKES).replace("](", "]（")
    return _LINK_OR_MARK.sub(lambda found: found[1] or found[0].translate(_WIDE), text)


def _command(name: str, body: dict[str, Any] | None = None, *, request: str = "") -> dict[str, Any]:
    command = {"cmd": name, "headers": {"req_id": request or f"{name}_{uuid.uuid4().hex}"}}
    return {**command, "body": body} if body else command


def _check(result: Payload) -> None:
    if (code := result["errcode"].number) != 0:
        reason = http.refusal(code, result["errmsg"].text)
        raise TemporaryError(reason) if code in TRY_LATER else PermanentError(reason)
