"""What platforms need to know of a reply to put it in its place."""

from datetime import timedelta

from django.db import close_old_connections
from django.utils import timezone

from bots.models import Message, Reply

LATE = timedelta(minutes=2)


def quoted_id(reply: Reply) -> str:
    """The platform's id of the message to answer: its own, or else the latest of its topic."""
    if reply.message:
        return reply.message.external_id
    if reply.topic is None:
        return ""
    latest = (
        reply.topic.messages.filter(kind=Message.Kind.MESSAGE).last()
        or reply.topic.replies.exclude(external_id="").last()
    )
    close_old_connections()
    return latest.external_id if latest else ""


def thread_id(reply: Reply) -> str:
    """The platform's id of the thread that it belongs in, if that exists yet."""
    return reply.topic.external_id if reply.topic else ""


def is_late(reply: Reply) -> bool:
    """Whether its reader has probably left the chat, and needs an @ to notice it."""
    return reply.message is not None and timezone.now() - reply.message.received_at > LATE
