"""Somebody writes to the bot in a topic that no app listens to."""

from django.utils import translation
from django.utils.translation import gettext as _

from bots.inbox.handlers import Batch, Handler, Outcome
from bots.models import Message, Status, Topic
from bots.platforms.api import ApiPlatform
from bots.platforms.base import platform_of


class ClosedTopicHandler(Handler[None]):
    """Says once that the command has to be run again. It comes after intake, so no report is lost to it."""

    def takes(self, message: Message) -> bool:
        topic = message.topic
        if topic is None or topic.told_closed or message.conversation.muted:
            return False
        if message.app or message.wants or message.outcome.get("replies"):
            return False
        if topic.command:
            return topic.opened_by_bot or message.mentioned
        return message.mentioned and _is_unknown(topic, message)

    def waits_on_model(self, message: Message) -> bool:
        """By its turn the topic may have been told, and then the message is the agent's."""
        return message.conversation.bot.agent_id is not None

    def commit(self, batch: Batch, reading: None) -> Outcome:
        topic = batch.last.topic
        assert topic is not None
        topic.told_closed = True
        topic.save(update_fields=["told_closed"])
        with translation.override(batch.last.member.reply_language):
            if topic.command:
                text = _("That thread has closed. Please run the command again: %s") % topic.command
            else:
                text = _("I don't know that thread. Please run the command again; /help lists them.")
        batch.say(text, topic=None)
        return Outcome(Status.REPLIED)


def _is_unknown(topic: Topic, message: Message) -> bool:
    """As opposed to a thread of people's own, or one under a report."""
    bot = message.conversation.bot
    if topic.opened_by_bot or message.quoted_message_id or message.quoted_reply_id:
        return False
    # On a chat platform people start threads with an @ all the time, and the agent should answer them.
    if bot.agent_id and not isinstance(platform_of(bot), ApiPlatform):
        return False
    seen_before = topic.messages.filter(received_at__lt=message.received_at)
    root = message.conversation.messages.filter(external_id=topic.key)
    return not (seen_before.exists() or root.exists())
