import pytest
from django.test import Client

from bots.models import Bot, Conversation, Message, Poster
from bots.platforms.web import posters
from tests.support.staff import signed_in

PLACE = "<b>Building 3</b> lobby"


@pytest.fixture
def poster(bot):
    return Poster.objects.create(bot=Bot.objects.create(slug="web", platform="web"), place=PLACE)


def scan(client, poster):
    return client.get(f"/p/{poster.key}/", follow=True)


def write(client, room):
    form = {"client_id": "12345678", "nickname": "Amy", "text": "hello"}
    return client.post(f"/chat/{room.room_key}/messages/", form)


def test_each_visitor_gets_a_room_of_their_own_that_names_the_place(poster):
    amy, bob = Client(), Client()
    page = scan(amy, poster)
    assert "it is reported at &lt;b&gt;Building 3&lt;/b&gt; lobby." in page.text
    room = page.context["room"]
    assert scan(amy, poster).context["room"] == room
    assert scan(bob, poster).context["room"] != room
    assert write(amy, room).status_code == 200
    assert Message.objects.get().mentioned


def test_nobody_else_enters_it_even_with_its_link(poster):
    room, bob = scan(Client(), poster).context["room"], Client()
    scan(bob, poster)
    for client in (bob, Client()):
        assert client.get(f"/chat/{room.room_key}/").status_code == 404
        assert client.get(f"/chat/{room.room_key}/history/").status_code == 404
        assert write(client, room).status_code == 404


def test_a_client_without_cookies_opens_no_room(poster):
    again = Client().get(f"/p/{poster.key}/").url
    assert "needs cookies" in Client().get(again).text
    assert not Conversation.objects.exists()


def test_a_flood_of_visitors_is_slowed_down(poster, monkeypatch):
    monkeypatch.setattr(posters, "NEW_ROOMS_A_MINUTE", 1)
    assert 429 in [scan(Client(), poster).status_code for _ in range(3)]


def test_a_deleted_poster_opens_nothing(poster):
    Poster.objects.all().delete()
    assert scan(Client(), poster).status_code == 404


def test_an_owner_makes_a_poster_and_lands_on_the_sheet_in_both_languages(poster, bot):
    client, form = signed_in("owner"), {"place": "Gym", "_save": ""}
    assert client.post("/admin/bots/poster/add/", form | {"bot": bot.pk}).context["errors"]
    sheet = client.post("/admin/bots/poster/add/", form | {"bot": poster.bot_id}, follow=True).text
    assert posters.poster_url(Poster.objects.get(place="Gym")) in sheet
    assert all(each in sheet for each in ("data:image/svg+xml", "Something broken?", 'lang="zh-hans"'))
