"""Slack's export: a file for each channel and day, of the same messages that its events carry."""

import json
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from bots.models import Attachment, Message
from bots.platforms.payloads import Payload
from bots.platforms.slack.events import read_event
from tickets.imports.transcripts.lines import END_OF_A_NAME, Body, Entry, Kind, Problem
from tickets.imports.transcripts.stamps import read_stamp

NOBODY = Payload({"user_id": "-", "bot_id": "-"})  # no message of an export is the desk's own


def is_day(document: object) -> bool:
    return any(each["type"].text == "message" and each["ts"] for each in Payload(document).items[:1])


def entries(days: Iterable[tuple[str, object]], users: object = None) -> Iterator[Entry | Problem]:
    """`days` holds each file's channel and content."""
    messages = [(channel, each) for channel, day in days for each in Payload(day).items]
    profiles = [(each["user"].text, each["user_profile"]) for _channel, each in messages]
    profiles += [(user["id"].text, each) for user in Payload(users).items for each in (user, user["profile"])]
    named = ((id, each["display_name"].text or each["real_name"].text) for id, each in profiles)
    names = {id: name for id, name in named if name}
    for number, (channel, message) in enumerate(messages, 1):
        if message["type"].text != "message" or not (stamp := read_stamp(message["ts"].text)):
            yield Problem.of(number, _("it is not a message"), json.dumps(message.value, ensure_ascii=False))
            continue
        said = read_event(message, me=NOBODY, name_of=lambda user: names.get(user, user) + END_OF_A_NAME)
        if message["subtype"].text == "tombstone" or (said and said.kind == Message.Kind.RECALL):
            yield Entry(number, stamp, "", Body(kind=Kind.DELETED))
        elif not said or said.sender_is_bot or said.kind == Message.Kind.EDIT:
            yield Entry(number, stamp, "", Body(kind=Kind.SYSTEM))
        else:
            photos = sum(each.kind == Attachment.Kind.PHOTO for each in said.files)
            attachment = "file" if len(said.files) > photos else ""
            body = Body(said.text, photos, attachment, edited=bool(message["edited"]))
            name = names.get(said.sender, said.sender_name)
            yield Entry(number, stamp, said.sender, body, name, channel, said.message_id, said.quoted_id)
