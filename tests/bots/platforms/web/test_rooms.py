import json
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from bots.conversations import open_topic
from bots.handshakes import is_own_page
from bots.models import Attachment, Bot, Member, Message, Reply
from bots.outbox.replies import say
from bots.platforms.web.feed import Feed
from bots.platforms.web.rooms import open_room, room_url
from bots.platforms.web.visitors import COOKIE
from tests.support.pipeline import drain, picture, receive


@pytest.fixture
def room(bot, settings):
    settings.SENDER_HANDLERS = settings.CONVERSATION_HANDLERS = []
    return open_room(bot=Bot.objects.create(slug="web", name="小助手", platform="web"), title="Lobby")


class Visitor(Client):
    def __init__(self, room, **options):
        super().__init__(**options)
        self.url = room_url(room)
        self.page = self.get(self.url)

    def write(self, text="hello", **fields):
        fields = {"client_id": uuid.uuid4(), "nickname": "Amy", "text": text, **fields}
        return self.post(f"{self.url}messages/", fields)


def photos(count=1, data=None):
    return [SimpleUploadedFile("photo", data or picture()) for _ in range(count)]


def test_the_page_forbids_inline_script_and_hides_its_cookie(room):
    page = Visitor(room).page
    assert "script-src 'self';" in page["content-security-policy"]
    assert page.cookies[COOKIE]["httponly"]


def test_a_wrong_link_or_a_disabled_bot_opens_nothing(room, client):
    amy = Visitor(room)
    assert client.get("/chat/guess/").status_code == 404
    Bot.objects.update(enabled=False)
    assert (client.get(amy.url).status_code, amy.write().status_code) == (404, 404)


def test_writing_needs_the_pages_token_and_a_cookie_that_the_server_signed(room):
    assert Visitor(room, enforce_csrf_checks=True).write().status_code == 403
    amy, other = Visitor(room), Visitor(room)
    amy.write()
    signature = other.cookies[COOKIE].value.partition(":")[2]
    other.cookies[COOKIE] = f"{Member.objects.get().external_id}:{signature}"
    assert other.write().status_code == 403


def test_a_resend_is_stored_once_and_nobody_can_use_up_anothers_id(room):
    amy, bo = Visitor(room), Visitor(room)
    ids = [who.write(client_id="the-same-id").json()["id"] for who in (amy, amy, bo)]
    assert ids[0] == ids[1] != ids[2]


def test_no_sender_id_reaches_a_visitor(room):
    amy = Visitor(room)
    quoted = amy.write().json()["id"]
    receive(room.bot, "no nickname", conversation=room.external_id, sender="by-rest")
    amy.write(quote=quoted)
    say(conversation=room, text="hi", message=Message.objects.first())
    drain()
    seen = Visitor(room).get(f"{amy.url}history/").json()["entries"]
    assert len(seen) == 4
    assert not any(member.external_id in json.dumps(seen) for member in Member.objects.all())


@pytest.mark.parametrize(
    "nickname", ["小助手", "小\u200b助 手!", "ＤＥＳＫ", "服务台", "\u3164", "", "x" * 41]
)
def test_a_nickname_is_visible_short_and_not_the_desks(room, nickname):
    response = Visitor(room).write(nickname=nickname)
    assert (response.status_code, response.json()["field"]) == (400, "nickname")


def test_limits_are_named_when_passed(room, settings):
    amy = Visitor(room)
    assert amy.write("a\r\n" * 3999 + "\0aa", photos=photos(20)).status_code == 200
    refusals = {
        "8000 characters": amy.write("a" * 8001),
        "20 photos": amy.write(photos=photos(21)),
        "20 MiB": amy.write(photos=photos(data=bytes(21 << 20))),
        "Write something": amy.write(" "),
        "thread": amy.write(topic="made-up"),
    }
    for cause, response in refusals.items():
        assert (response.status_code, cause in response.json()["error"]) == (400, True)

    settings.SENDER_RATE_LIMIT = 1
    refused = next(each for each in (amy.write() for _ in range(3)) if each.status_code == 429)
    assert 0 < int(refused["retry-after"]) <= 60


@pytest.mark.parametrize(
    ("typed", "text", "mentioned"),
    [
        ("@小助手 在吗", "在吗", True),
        ("＠小助手在吗", "在吗", True),
        ("hi @Web", "hi @Web", True),
        ("@webster or amy@web.example", "@webster or amy@web.example", False),
    ],
)
def test_typing_the_bots_name_addresses_it(room, typed, text, mentioned):
    entry = Visitor(room).write(typed).json()
    assert (entry["text"], entry["mentioned"]) == (text, mentioned)


def test_replying_to_the_bot_addresses_it_in_its_thread(room):
    reply = say(conversation=room, text="hi", topic=open_topic(conversation=room))
    drain()
    Visitor(room).write(quote=f"r{reply.pk}")
    message = Message.objects.get()
    assert (message.quoted_reply, message.mentioned, message.topic) == (reply, True, reply.topic)


def test_a_photo_opens_only_through_its_own_room(room, client):
    Visitor(room).write(photos=photos())
    drain()
    path = f"files/{Attachment.objects.get().pk}/"
    assert client.get(room_url(room) + path).status_code == 200
    assert client.get(room_url(open_room(bot=room.bot, title="Other")) + path).status_code == 404


def test_the_feed_tells_of_what_changes_late_and_never_of_what_is_withheld(room):
    held = say(conversation=room, text="held", held_until=timezone.now().replace(year=3000))
    Visitor(room).write("photo", photos=photos())
    feed = Feed(room)

    say(conversation=room, text="prompt")
    drain()
    photo, prompt = feed.news(room)
    assert (photo.attachments.all()[0].state, prompt.text) == ("stored", "prompt")

    Reply.objects.filter(pk=held.pk).update(state="sent")
    room.mode = "shadow"
    say(conversation=room, text="withheld")
    assert [entry.text for entry in feed.news(room)] == ["held"]
    assert feed.news(room) == []


@pytest.mark.parametrize(
    ("origin", "host", "own"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://testserver", "behind-a-proxy:8000", True),
        ("http://localhost:9000", "localhost:8000", False),
        ("http://rebound.example", "rebound.example", False),
        *((origin, "localhost", False) for origin in ["", "null", "http://["]),
    ],
)
def test_a_socket_opens_only_from_the_sites_own_page(origin, host, own):
    assert is_own_page(origin=origin, host=host) is own
