"""Giving a topic to an app, and taking it away again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from bots.conversations import open_topic
from bots.models import Bot, Message, ReplyMode, Topic
from topics.base import App
from topics.models import TITLE_LENGTH, TopicMapping


def live_mapping(message: Message) -> TopicMapping | None:
    """That of the message's topic, if it had not expired when the message came."""
    if message.topic is None or not message.topic.command:
        return None
    mapping = TopicMapping.objects.filter(topic=message.topic).first()
    return mapping if mapping and message.received_at < mapping.expires_at(message.conversation.bot) else None


def give_topic(*, message: Message, app: App, title: str) -> None:
    """Open a topic that begins with the command. In a thread already, that thread is the topic.

    Only an app that lives in topics takes over one that is in use: /time does not end an /ask,
    and /help in the thread under a report does not swallow the rest of that report.
    """
    if message.topic is None:
        message.topic = open_topic(conversation=message.conversation)
        message.save(update_fields=["topic"])
    elif held := live_mapping(message):
        if held.app == app.id or app.reply_mode != ReplyMode.TOPIC:
            return
    elif app.reply_mode != ReplyMode.TOPIC and _is_a_plain_thread(message.topic, message):
        return
    _mark(message.topic, command=app.command)
    now, title = timezone.now(), Truncator(" ".join(title.split())).chars(TITLE_LENGTH)[:TITLE_LENGTH]
    TopicMapping.objects.update_or_create(
        topic=message.topic,
        defaults={"app": app.id, "title": title, "created_at": now, "last_active_at": now},
    )


def _is_a_plain_thread(topic: Topic, message: Message) -> bool:
    """People's own, or intake's under a report."""
    if topic.command:
        return False
    root = message.conversation.messages.filter(external_id=topic.key)
    return topic.opened_by_bot or (topic.messages.all() | root).filter(pk__lt=message.pk).exists()


def refresh(*, mapping: TopicMapping) -> None:
    TopicMapping.objects.filter(pk=mapping.pk).update(last_active_at=timezone.now())


def release_topic(*, topic: Topic) -> None:
    """Make it a plain thread, in which nobody is asked to run a command again."""
    TopicMapping.objects.filter(topic=topic).delete()
    _mark(topic, command="")


@transaction.atomic
def delete_expired() -> None:
    now = timezone.now()
    for minutes in Bot.objects.order_by().values_list("topic_idle_minutes", flat=True).distinct():
        TopicMapping.objects.filter(
            topic__conversation__bot__topic_idle_minutes=minutes,
            last_active_at__lte=now - timedelta(minutes=minutes),
        ).exclude(topic__messages__state=Message.State.QUEUED).delete()


def _mark(topic: Topic, *, command: str) -> None:
    topic.command, topic.told_closed = command, False
    topic.save(update_fields=["command", "told_closed"])
