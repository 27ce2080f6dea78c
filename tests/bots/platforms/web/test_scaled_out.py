import json
import re

import httpx
from websockets.sync.client import connect

ROOM = """
from bots.platforms.web.rooms import open_room, room_url
print(room_url(open_room(bot=Bot.objects.create(slug="web", platform="web"), title="Lobby")))
"""
TYPING = """
import time
from bots import live
live.conversation_changed(Conversation.objects.get().pk, typing=True)
time.sleep(live.SEND_SECONDS)  # sending does not wait, so the process has to
"""


def frames(socket):
    while True:
        yield json.loads(socket.recv(60))


def test_what_other_processes_do_reaches_the_page(scaled_site):
    url = scaled_site.python(ROOM)
    with httpx.Client(trust_env=False, timeout=60) as visitor:
        token = re.search(r'data-csrf="(\w+)"', visitor.get(url).text)[1]
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())}
        address = url.replace("http", "ws").replace("/chat/", "/ws/chat/")
        with connect(address, origin=scaled_site.url, additional_headers=cookies, proxy=None) as socket:
            assert next(frames(socket)) == {"type": "history", "entries": [], "earlier": ""}
            fields = {"client_id": "12345678", "nickname": "Amy", "text": "/help"}
            visitor.post(f"{url}messages/", data=fields, headers={"X-CSRFToken": token}).raise_for_status()
            entries = (entry for frame in frames(socket) for entry in frame["entries"])
            assert "/time" in next(entry for entry in entries if entry.get("desk"))["text"]

            # Unlike a reply, which a heartbeat would find, this can only come through Redis.
            scaled_site.python(TYPING)
            assert {"type": "typing", "typing": True} in frames(socket)
