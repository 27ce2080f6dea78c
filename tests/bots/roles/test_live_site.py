"""The live page and its socket, against a real server."""

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from config.sockets import websocket_urlpatterns
from tests.support.site import PASSWORD

MARKUP = "<img src=x onerror=document.title='broken'>"


@pytest.fixture(scope="module")
def staff(site):
    site.apply(bots={"other": {"platform": "api"}})
    site.python(
        "from bots.roles.accounts import set_role\n"
        "for name in ('ann', 'bob', 'cat'):\n"
        f"    user = User.objects.create_user(name, password={PASSWORD!r})\n"
        "    set_role(user=user, role='dispatcher', bots=Bot.objects.filter(slug='desk'))"
    )


def conversation_id(site, name, bot="desk"):
    site.send("good morning", conversation=name, bot=bot)
    return site.rows("conversations", bot=bot, conversation=name)[0]["id"]


def cookie_of(site, username):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        client.get("/admin/login/")
        form = {
            "username": username,
            "password": PASSWORD,
            "csrfmiddlewaretoken": client.cookies["csrftoken"],
        }
        client.post("/admin/login/", data=form)
        return f"sessionid={client.cookies['sessionid']}"


def socket(site, path, cookie="", origin=None):
    address = f"ws://127.0.0.1:{site.port}/{path}"
    return connect(address, origin=origin or site.url, additional_headers={"Cookie": cookie}, proxy=None)


def test_a_socket_opens_only_to_our_own_page_for_one_of_their_bots(site, staff):
    mine, theirs = conversation_id(site, "s1"), conversation_id(site, "s1", bot="other")
    cookie = cookie_of(site, "ann")
    for number, options in [
        (theirs, {"cookie": cookie}),
        (mine, {"cookie": cookie, "origin": "http://localhost:1"}),
    ]:
        with pytest.raises(InvalidStatus):
            socket(site, f"ws/staff/conversations/{number}/", **options)
    with socket(site, f"ws/staff/conversations/{mine}/", cookie) as listening:
        site.send("hello", conversation="s1")
        assert "changed" in listening.recv(timeout=60)


def test_every_staff_socket_refuses_somebody_who_is_not_signed_in(site, staff):
    number = conversation_id(site, "s2")
    paths = [str(each.pattern).replace("<int:pk>", str(number)) for each in websocket_urlpatterns]
    for path in (each for each in paths if "<" not in each):
        with pytest.raises(InvalidStatus):
            socket(site, path)


def test_an_open_socket_closes_when_the_bot_is_taken_away(site, staff):
    path = f"ws/staff/conversations/{conversation_id(site, 's3')}/"
    with socket(site, path, cookie_of(site, "bob")) as listening:
        site.python("Access.objects.get(user__username='bob').bots.clear()")
        site.send("hello", conversation="s3")
        with pytest.raises(ConnectionClosed):
            listening.recv(timeout=60)


def test_a_dispatcher_watches_answers_and_mutes(site, staff, page):
    number = conversation_id(site, "watched")
    site.sign_in(page, "cat")
    page.goto(f"{site.url}/admin/bots/conversation/{number}/change/")
    expect(page.get_by_text("Updates by itself")).to_be_visible()
    page.get_by_label("Tick this message").check()
    page.get_by_label("Answer as the desk").fill("Good morning to you")

    site.send(MARKUP, conversation="watched", sender="eve", sender_name=MARKUP)
    expect(page.locator(".gd-bubble", has_text=MARKUP)).to_be_visible(timeout=20_000)  # before the poll
    expect(page.get_by_label("Tick this message").first).to_be_checked()
    assert page.title() != "broken"

    page.get_by_label("Answer as the desk").press("Enter")
    expect(page.locator(".gd-reply-sent")).to_contain_text("Good morning to you")
    expect(page.get_by_label("Answer as the desk")).to_be_empty()
    assert [each["text"] for each in site.rows("replies", conversation="watched")] == ["Good morning to you"]

    page.get_by_role("button", name="Mute the bot").click()
    expect(page.get_by_role("button", name="Unmute")).to_be_visible()
