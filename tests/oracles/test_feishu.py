import json

import lark_oapi as lark
import pytest
from lark_oapi.api.im.v1 import GetMessageResourceRequest, ReplyMessageRequest, ReplyMessageRequestBody
from lark_oapi.core.model import RawRequest
from lark_oapi.ws.client import _new_ping_frame
from lark_oapi.ws.pb.pbbp2_pb2 import Frame as TheirFrame

from bots.platforms.feishu.frames import Frame
from tests.fakes.platforms.base import Post, Said
from tests.fakes.platforms.feishu import APP_ID, FeishuCallbacks


@pytest.fixture
def chat():
    with FeishuCallbacks() as chat:
        yield chat


def dispatch(chat, body, headers):
    events, request = [], RawRequest()
    request.uri, request.body, request.headers = "/hook", body, headers
    builder = lark.EventDispatcherHandler.builder(chat.encrypt_key, chat.secret)
    builder.register_p2_im_message_receive_v1(events.append).register_p2_im_message_recalled_v1(events.append)
    return builder.build().do(request).status_code, [each.event for each in events]


def test_the_sdk_accepts_the_callbacks_and_finds_their_fields(chat):
    said = Said("oc_1", "灯坏了", mention=True, answering=Post("oc_1", "?", "om_9", "omt_1", "om_8"))
    status, (event,) = dispatch(chat, *chat.request(chat.payload(said)))
    message = event.message
    assert (status, event.sender.sender_id.open_id, message.chat_id) == (200, "ou_2001", "oc_1")
    assert (message.thread_id, message.parent_id, message.mentions[0].id.open_id) == (
        "omt_1",
        "om_8",
        "ou_desk",
    )
    assert json.loads(message.content) == {"text": f"{message.mentions[0].key} 灯坏了"}

    _, (recall,) = dispatch(chat, *chat.request(chat.recall_payload(said)))
    assert (recall.message_id, recall.chat_id) == (message.message_id, "oc_1")


def test_the_sdk_refuses_a_callback_that_was_tampered_with(chat):
    body, headers = chat.request(chat.payload(Said("oc_1", "hi")))
    assert dispatch(chat, body + b" ", headers) == (500, [])


def test_our_frames_are_the_sdks_byte_for_byte(chat):
    for ours in chat.frames(chat.payload(Said("oc_1", "hi"))):
        theirs = TheirFrame.FromString(ours.encode())
        assert (theirs.LogID, theirs.method, theirs.payload) == (ours.log_id, 1, ours.payload)
        assert {header.key: header.value for header in theirs.headers} == ours.headers
        assert theirs.SerializeToString() == ours.encode()
        theirs.payload_type, theirs.LogIDNew = "json", "log"
        assert Frame.decode(theirs.SerializeToString()) == Frame(**vars(ours) | {"text_log_id": b"log"})
    assert _new_ping_frame(7).SerializeToString() == Frame(service=7, headers={"type": "ping"}).encode()


def test_the_sdk_finds_the_socket_and_joins_an_events_parts(chat):
    client = lark.ws.Client(APP_ID, chat.secret, domain=chat.url)
    assert client._get_conn_url().startswith(chat.ws_url)
    payload = chat.payload(Said("oc_1", "long " * 200))
    for frame in chat.frames(payload):
        key, count, place = (frame.headers[name] for name in ("message_id", "sum", "seq"))
        whole = client._combine(key, int(count), int(place), frame.payload)
    assert json.loads(whole) == payload


def test_the_sdks_client_can_reply_in_a_thread_and_fetch_a_photo(chat):
    message = chat.payload(Said("oc_1", photo=b"pixels"))["event"]["message"]
    api = lark.Client.builder().app_id(APP_ID).app_secret(chat.secret).domain(chat.url).build().im.v1

    body = ReplyMessageRequestBody.builder().msg_type("text").content('{"text":"On it"}').uuid("u1")
    request = ReplyMessageRequest.builder().message_id(message["message_id"])
    sent = api.message.reply(request.request_body(body.reply_in_thread(True).build()).build()).data
    assert [(sent.message_id, sent.thread_id, "On it")] == [
        (each.id, each.thread, each.text) for each in chat.posts
    ]

    request = GetMessageResourceRequest.builder().message_id(message["message_id"]).type("image")
    key = json.loads(message["content"])["image_key"]
    assert api.message_resource.get(request.file_key(key).build()).file.read() == b"pixels"
