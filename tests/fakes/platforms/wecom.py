import base64
import json
import os
import re

from websockets.datastructures import Headers
from websockets.http11 import Response

from .base import BOT_NAME, KICKED, NO_ANSWER, RATE_LIMIT, HangUp, Post, StandIn, encrypt_cbc, numbers


class WeCom(StandIn):
    platform = "wecom"
    redelivers = False
    transcribes = True

    def __init__(self):
        super().__init__()
        self.chat_of = {}  # by the callback's req_id
        self.subscriptions = 0

    def credentials(self, secret=None):
        return {"bot_id": "aib-desk", "secret": secret or self.secret, "api_base": self.ws_url}

    def new_group(self):
        return f"wr{next(numbers)}"

    def payload(self, said):
        chat = {"chattype": "single"} if said.direct else {"chattype": "group", "chatid": said.group}
        body = {"msgid": f"m{said.id}", "aibotid": "aib-desk", "from": {"userid": said.sender}, **chat}
        if said.answering:
            body["quote"] = {"msgtype": "text", "text": {"content": said.answering.text}}
        request = f"r{next(numbers)}"
        self.chat_of[request] = said.sender if said.direct else said.group
        return {
            "cmd": "aibot_msg_callback",
            "headers": {"req_id": request},
            "body": body | self._content(said),
        }

    def deliver(self, payload):
        self.push(json.dumps(payload))

    def expire_tokens(self):
        self.chat_of.clear()

    def evict(self):
        event = {"msgtype": "event", "event": {"eventtype": "disconnected_event"}}
        self.deliver({"cmd": "aibot_event_callback", "headers": {"req_id": "gone"}, "body": event})
        self.drop()

    def admit(self, socket, request):
        if data := self.files.get(request.path.removeprefix("/media/")):
            return Response(
                200, "OK", Headers({"Content-Length": str(len(data)), "Connection": "close"}), data
            )
        return None

    def greet(self, socket):
        """Nothing comes before the bot has subscribed."""

    def hear(self, socket, raw):
        frame = json.loads(raw)
        code = self._obey(socket, frame["cmd"], frame["headers"]["req_id"], frame.get("body"))
        socket.send(
            json.dumps({"headers": frame["headers"], "errcode": code, "errmsg": "no" if code else "ok"})
        )
        if frame["cmd"] == "aibot_subscribe" and not code:
            self.subscriptions += 1
            self.sockets.append(socket)

    def _obey(self, socket, command, request, body):
        if command == "aibot_subscribe":
            return 0 if self.knows(body["secret"]) else 853000
        if socket not in self.sockets:
            return 846609
        if command == "aibot_respond_msg":
            assert body["stream"]["finish"]
            chat = self.chat_of.get(request)
            return self._send(chat, body["stream"]["content"], request) if chat else 846605
        if command == "aibot_send_msg":
            assert body["chat_type"] == (2 if body["chatid"].startswith("wr") else 1)
            return self._send(body["chatid"], body["markdown"]["content"])
        return 0

    def _send(self, chat, text, request=""):
        fault = self.next_fault()
        if fault == KICKED:
            if request:
                self.faults.appendleft(KICKED)  # whichever way it is tried
            return 93006
        if fault == RATE_LIMIT or len(text.encode()) > 20480:
            return 846607 if fault else 40058
        has_markup = bool(re.search(r"<|\*|`|\]\(|^#+ ", text, re.MULTILINE))
        self.posts.append(Post(chat, text, quoting=request, has_markup=has_markup))
        if fault == NO_ANSWER:
            raise HangUp
        return 0

    def _content(self, said):
        if said.strange:
            return {"msgtype": "hologram", "hologram": {"depth": 3}}
        if said.voice:
            return {"msgtype": "voice", "voice": {"content": said.text}}
        text = {
            "msgtype": "text",
            "text": {"content": said.text if said.direct else f"@{BOT_NAME} {said.text}"},
        }
        if not said.photo:
            return text
        key = os.urandom(32)
        name = self.keep(encrypt_cbc(said.photo, key=key, iv=key[:16], block=32))
        url = f"{self.ws_url.replace('ws', 'http', 1)}/media/{name}"
        image = {
            "msgtype": "image",
            "image": {"url": url, "aeskey": base64.b64encode(key).decode().rstrip("=")},
        }
        return {"msgtype": "mixed", "mixed": {"msg_item": [text, image]}}
