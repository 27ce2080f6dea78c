import base64
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from bots.models import ApiToken, Attachment, Bot, Message
from bots.tokens import issue_token, revoke_token
from tests.support.pipeline import drain, picture, send

SEND = "/api/v1/bots/desk/messages/"
HELLO = {"conversation": "g1", "sender": "amy", "text": "hello"}
DATA_URI = "data:image/png;base64," + base64.b64encode(picture()).decode()


@pytest.fixture(autouse=True)
def echo(use_handlers):
    use_handlers("Echo")


def post(api, body, url=SEND):
    content = body if isinstance(body, bytes) else json.dumps(body)
    return api.post(url, content, content_type="application/json")


def client_with(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def test_a_message_is_acknowledged_as_queued_and_its_result_can_be_read_later(api):
    queued = post(api, HELLO)
    assert (queued.status_code, queued.json()["status"]) == (202, "QUEUED")
    drain()
    assert api.get(queued["Location"]).json() == {
        "id": queued.json()["id"],
        "status": "REPLIED",
        "intent": None,
        "actionable": False,
        "missing": [],
        "ticket": None,
        "flagged": False,
        "replies": [{"text": "hello", "topic": None}],
    }


def test_sending_a_message_id_again_returns_the_first_result(api):
    first = post(api, {**HELLO, "message_id": 7}).json()
    drain()
    again = post(api, {**HELLO, "text": "other", "message_id": "7"})
    assert (again.status_code, again.json()["id"]) == (200, first["id"])
    assert again.json()["replies"] == [{"text": "hello", "topic": None}]


def test_the_other_spellings_and_nulls_are_accepted(api):
    body = {"groupId": 20002, "senderUserId": 30003, "content": None, "imageUrl": DATA_URI, "topic": None}
    assert post(api, body).status_code == 202
    message = Message.objects.get()
    assert (message.conversation.external_id, message.member.external_id) == ("20002", "30003")
    assert bytes(message.attachments.get().upload) == picture()


def test_photos_can_be_uploaded(api):
    photos = [SimpleUploadedFile(f"{shade}.png", picture(shade)) for shade in (1, 2)]
    assert api.post(SEND, {"groupId": "g1", "sender": "amy", "photos": photos}).status_code == 202
    assert [bytes(each.upload) for each in Attachment.objects.all()] == [picture(1), picture(2)]


@pytest.mark.parametrize(
    ("odd", "stored"),
    [("a\0b", "ab"), ("cut \ud83d", "cut \ufffd"), ("３－２０１", "３－２０１"), ("🚰" * 250, "🚰" * 250)],
    ids=["nul", "half an emoji", "full width", "long"],
)
def test_oddities_are_accepted_in_every_field(api, odd, stored):
    fields = ["conversation", "sender", "text", "sender_name", "message_id", "topic", "quoted_id"]
    assert post(api, dict.fromkeys(fields, odd)).status_code == 202
    drain()
    (reply,) = api.get("/api/v1/replies/", {"conversation": stored + "\0"}).json()["results"]
    assert (reply["text"], reply["topic"]) == (stored, stored)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": ', "JSON parse error"),
        (b"\xff\xfe", "JSON parse error"),
        (b'{"text": NaN}', "JSON parse error"),
        (b"[" * 100_000, "nested more than 32"),
        (b'{"extra": ' + b"[" * 40 + b"]" * 40 + b"}", "nested more than 32"),
        ([HELLO], "Expected a dictionary"),
        (b"null", "No data"),
        ({"sender": "amy", "text": "a"}, "conversation"),
        ({"conversation": "g1", "sender": "\0", "text": "a"}, "sender"),
        ({"conversation": "g1", "sender": "amy"}, "needs text"),
        ({**HELLO, "text": {"a": 1}}, "text"),
        ({**HELLO, "text": "a" * 8001}, "8000"),
        ({**HELLO, "sender": "a" * 256}, "255"),
        ({**HELLO, "content": "different"}, "differs from `text`"),
        ({**HELLO, "imageUrl": "file:///photo.png"}, "link scheme"),
        ({**HELLO, "imageUrl": "http://[nowhere"}, "names no host"),
        ({**HELLO, "imageUrl": "data:image/png;base64,!!"}, "base64"),
        ({**HELLO, "image_urls": DATA_URI}, "Expected a list"),
        ({**HELLO, "image_urls": [DATA_URI] * 20, "imageUrl": DATA_URI}, "20 photos"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(api, body, cause):
    response = post(api, body)
    assert response.status_code == 400
    assert cause in response.text
    assert not Message.objects.exists()


@pytest.mark.parametrize("wait", ["soon", "-1", "nan", "301"])
def test_a_bad_wait_is_refused_before_anything_is_stored(api, wait):
    assert "wait" in post(api, HELLO, f"{SEND}?wait={wait}").json()
    assert not Message.objects.exists()


@pytest.mark.parametrize("path", ["messages/99999999999999999999999/", "bots/nobody/messages/", "nothing/"])
def test_what_does_not_exist_is_a_404_in_json(api, path):
    response = (api.post if path.startswith("bots") else api.get)(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (404, ["detail"])


def test_a_bot_that_is_switched_off_says_so(api):
    Bot.objects.update(enabled=False)
    assert "switched off" in post(api, HELLO).text


def test_a_flooding_sender_is_refused_and_the_neighbours_are_not(api, settings, monkeypatch):
    monkeypatch.setattr("bots.rates.WINDOW_SECONDS", 10**9)
    settings.SENDER_RATE_LIMIT, settings.CONVERSATION_RATE_LIMIT = 2, 3
    responses = [post(api, {**HELLO, "sender": sender}) for sender in ["amy"] * 4 + ["bob", "cat"]]
    assert [response.status_code for response in responses] == [202, 202, 429, 429, 202, 429]
    assert "Retry-After" in responses[2]


def test_a_token_is_stored_only_as_a_hash_and_can_be_revoked(bot):
    token, secret = issue_token(name="crm")
    assert secret not in str(ApiToken.objects.values().get())
    assert post(client_with(secret), HELLO).status_code == 202
    revoke_token(token=token)
    assert post(client_with(secret), HELLO).status_code == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YTpi", "Bearer \xff"])
def test_without_a_good_token_nothing_is_given(bot, header):
    assert APIClient().get("/api/v1/replies/", HTTP_AUTHORIZATION=header).status_code == 401


def test_a_token_limited_to_one_bot_sees_nothing_of_another(bot):
    message = send(bot, "private")
    other = Bot.objects.create(slug="other", platform="api")
    send(other, "ours")
    client = client_with(issue_token(name="crm", bot=other)[1])
    assert post(client, HELLO).status_code == 404
    assert client.get(f"/api/v1/messages/{message.pk}/").status_code == 404
    for route in ("replies", "conversations"):
        assert [row["bot"] for row in client.get(f"/api/v1/{route}/").json()["results"]] == ["other"]


def test_lists_come_in_pages_oldest_first(api, bot):
    for text in "abcde":
        send(bot, text)
    texts, url = [], "/api/v1/replies/?bot=desk&conversation=g1&limit=2"
    while url:
        page = api.get(url).json()
        texts.append([reply["text"] for reply in page["results"]])
        url = page["next"]
    assert texts == [["a", "b"], ["c", "d"], ["e"]]


def test_the_schema_and_its_page_need_no_token_and_no_other_host(client, db):
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    assert "/api/v1/bots/{slug}/messages/" in paths
    page = client.get("/api/v1/docs/")
    assert page.status_code == 200
    assert "https://" not in page.text
