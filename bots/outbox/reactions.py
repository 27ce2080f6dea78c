"""A reaction acknowledges a message without a post. It is tried once, and its lane is all that is stored."""

import logging

from django.db import close_old_connections, transaction
from django.utils import timezone

from bots.carriers import carrier_of
from bots.lanes.leases import Due, lane_key, schedule
from bots.lanes.outages import outlasts_the_database
from bots.lanes.workers import Worker
from bots.models import Conversation, Message
from bots.outbox.errors import DeliveryError

logger = logging.getLogger(__name__)


def react(*, message: Message) -> None:
    conversation = message.conversation
    carrier = carrier_of(conversation.bot)
    if carrier.has_reactions and message.external_id and conversation.mode != Conversation.Mode.SHADOW:
        schedule(lane_key("reaction", message.pk), Due(carrier.queue, timezone.now()))


class ReactionWorker(Worker):
    def run(self) -> None:
        message = Message.objects.select_related("conversation__bot").filter(pk=self.lease.number).first()
        close_old_connections()
        try:
            if message:
                carrier_of(message.conversation.bot).react(message)
        except DeliveryError as error:
            logger.warning("message=%s got no reaction: %s", self.lease.number, type(error).__name__)
        finally:
            self.recover()

    @outlasts_the_database
    @transaction.atomic
    def recover(self) -> None:
        self.lease.release(None)
