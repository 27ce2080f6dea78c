import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bots.inbox.incoming import IncomingFile
from bots.models import ApiToken, Bot, Conversation, Message, Reply
from bots.outbox.replies import say
from bots.platforms.web.rooms import open_room, room_url
from bots.tokens import find_token, issue_token
from tests.support.pipeline import drain, picture, receive, send
from tests.support.staff import signed_in

MARKUP = "<img src=x onerror=alert(1)>"
MODELS = ["bot", "conversation", "member", "message", "reply", "apitoken"]


@pytest.fixture(autouse=True)
def no_handlers(settings):
    settings.SENDER_HANDLERS = settings.CONVERSATION_HANDLERS = []


@pytest.fixture
def viewer(bot):
    return signed_in("read_only")


def exchange(bot, number, **fields):
    fields = {"sender": f"s{number}", "sender_name": MARKUP, "message_id": f"m{number}", **fields}
    message = send(bot, MARKUP, photos=[picture()], topic=f"t{number}", quoted_id=f"m{number - 1}", **fields)
    send(bot, "edited", kind="edit", **fields)
    say(conversation=message.conversation, message=message, text=MARKUP)
    issue_token(name=MARKUP, bot=bot)
    drain()
    return message


def page_of(row):
    return f"/admin/bots/{row._meta.model_name}/{row.pk}/change/"


def press(client, row, name, method="post"):
    url = f"/admin/bots/{row._meta.model_name}/{row.pk}/press/{name}/"
    return getattr(client, method)(url, follow=True)


def test_every_page_shows_markup_as_text_in_a_fixed_number_of_queries(bot, admin_client):
    message = exchange(bot, 0, conversation_title=MARKUP)
    rows = [bot, message, message.conversation, message.member, Reply.objects.get(), ApiToken.objects.get()]
    urls = [*(f"/admin/bots/{model}/" for model in MODELS), *map(page_of, rows)]

    def cost(url):
        with CaptureQueriesContext(connection) as queries:
            response = admin_client.get(url)
        assert response.status_code == 200
        assert MARKUP not in response.text, url
        return len(queries)

    before = {url: min(cost(url), cost(url)) for url in urls}
    for number in range(1, 4):
        exchange(bot, number)
        exchange(Bot.objects.create(slug=f"b{number}", platform="api"), number)
    assert {url: cost(url) for url in urls} == before


def test_a_transcript_tells_what_became_of_everything(bot, admin_client):
    files = [IncomingFile(data=b"OggS", kind="voice"), IncomingFile(data=b"text")]
    conversation = send(bot, "first", message_id="1", files=files).conversation
    send(bot, kind="recall", message_id="1")
    conversation.mode = "shadow"
    say(conversation=conversation, text="unsaid")

    page = admin_client.get(page_of(conversation)).text
    for words in ["<audio", "it is not a picture", "Recalled", "would have said", "unsaid", "Left alone"]:
        assert words in page


def test_a_status_is_shown_in_the_readers_words(bot, admin_client):
    for url in ["/admin/bots/message/", page_of(send(bot, "hello"))]:
        page = admin_client.get(url, headers={"accept-language": "zh-CN"}).text
        assert "无需处理" in page
        assert "IGNORED" not in page


def test_paging_back_shows_everything_once(bot, admin_client):
    for number in range(40):
        conversation = receive(bot, f"line-{2 * number}").conversation
        say(conversation=conversation, text=f"line-{2 * number + 1}")
    newest = admin_client.get(page_of(conversation))
    oldest = admin_client.get(page_of(conversation), {"before": newest.context["earlier"]})
    assert re.findall(r"line-(\d+)</p>", oldest.text + newest.text) == [str(each) for each in range(80)]
    assert not oldest.context["earlier"]


def save_bot(client, url, **changes):
    page = client.get(url).context
    forms = [page["adminform"].form]
    for inline in page["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    data = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}
    return client.post(url, data | changes)


def test_staff_are_typed_one_a_line_and_the_slug_stays(bot, admin_client):
    save_bot(admin_client, page_of(bot), slug="other", staff=" ann \r\n\r\nbo\r\nann")
    assert Bot.objects.values_list("slug", "staff").get() == ("desk", ["ann", "bo"])


def test_a_credential_is_set_checked_kept_and_removed_but_never_shown(admin_client, viewer):
    save_bot(
        admin_client, "/admin/bots/bot/add/", slug="qq", platform="onebot", onebot_access_token="hush-hush"
    )
    qq = Bot.objects.get(slug="qq")
    refused = save_bot(admin_client, page_of(qq), onebot_access_token="hush-hush with spaces")
    assert "onebot_access_token" in refused.context["adminform"].form.errors
    for page in (refused, admin_client.get(page_of(qq)), viewer.get(page_of(qq))):
        assert "hush-hush" not in page.text
        assert "ws://testserver/ws/onebot/qq/" in page.text

    save_bot(admin_client, page_of(qq), onebot_api_base="http://localhost:1")
    assert Bot.objects.get(slug="qq").credentials == {
        "access_token": "hush-hush",
        "api_base": "http://localhost:1",
    }
    save_bot(admin_client, page_of(qq), **{"onebot_access_token-remove": "on"})
    assert Bot.objects.get(slug="qq").credentials == {"api_base": "http://localhost:1"}


def test_a_room_is_made_and_its_link_renewed(bot, admin_client, viewer):
    add = "/admin/bots/conversation/add/"
    assert admin_client.post(add, {"bot": bot.pk, "title": "Lobby"}).context["errors"]
    web = Bot.objects.create(slug="web", platform="web")
    page = admin_client.post(add, {"bot": web.pk, "title": "Lobby", "_save": ""}, follow=True).text
    room = Conversation.objects.get()
    assert room_url(room) in page
    assert room.room_key not in viewer.get(page_of(room)).text

    press(admin_client, room, "renew_link")
    assert Conversation.objects.get().room_key != room.room_key


def test_a_member_becomes_staff_and_back(bot, admin_client):
    member = send(bot, "hello", sender_name=MARKUP).member
    assert MARKUP not in press(admin_client, member, "make_staff").text
    assert Bot.objects.get().staff == ["amy"]
    press(admin_client, member, "unmake_staff")
    assert Bot.objects.get().staff == []


def test_a_token_is_shown_once_and_can_be_revoked(bot, admin_client):
    page = admin_client.post("/admin/bots/apitoken/add/", {"name": "crm", "bot": bot.pk}).text
    secret = re.search(r"<code>(gd_.*?)<", page)[1]
    token = find_token(secret)
    assert token.bot == bot
    assert secret not in admin_client.get(page_of(token)).text
    press(admin_client, token, "revoke")
    assert find_token(secret) is None


@pytest.mark.parametrize("in_bulk", [False, True])
def test_what_was_given_up_can_be_tried_again(bot, admin_client, in_bulk):
    message = receive(bot, "hello")
    reply = say(conversation=message.conversation, text="hi")
    Message.objects.update(state="parked", lane=f"sender:{message.member_id}", queue="default")
    Reply.objects.update(state="failed")
    drain()
    assert "Send again" in admin_client.get("/admin/bots/reply/?delivery=undelivered").text

    for row, button, action in [
        (message, "retry", "retry_selected"),
        (reply, "send_again", "send_selected_again"),
    ]:
        if in_bulk:
            admin_client.post(
                f"/admin/bots/{row._meta.model_name}/", {"action": action, "_selected_action": row.pk}
            )
        else:
            press(admin_client, row, button)
    drain()
    assert (Message.objects.get().state, Reply.objects.get().state) == ("handled", "sent")
    assert "not parked" in press(admin_client, message, "retry").text


def test_buttons_need_a_post_and_the_permission(bot, admin_client, viewer):
    message = exchange(bot, 0)
    room = open_room(bot=Bot.objects.create(slug="web", platform="web"), title="Lobby")
    buttons = {
        "retry": message,
        "make_staff": message.member,
        "send_again": Reply.objects.get(),
        "revoke": ApiToken.objects.get(),
        "renew_link": room,
    }
    for name, row in buttons.items():
        assert press(admin_client, row, name, "get").status_code == 405
        assert press(viewer, row, name).status_code in (403, 404)
        assert "data-post" not in viewer.get(page_of(row)).text
    assert press(admin_client, message, "delete_model").status_code == 404
