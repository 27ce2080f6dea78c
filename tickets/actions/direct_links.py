"""A reporter in a group also gets the link to their page where no neighbour's talk buries it."""

import logging
import re
from datetime import timedelta

from django.db import close_old_connections, transaction
from django.utils import timezone

from bots.lanes.leases import Due, lane_key, schedule
from bots.lanes.outages import outlasts_the_database
from bots.lanes.workers import Worker
from bots.models import Conversation, Member
from bots.outbox.errors import DeliveryError
from bots.outbox.replies import say
from bots.platforms.base import platform_of
from tickets.actions import subjects, wording
from tickets.actions.notices import named
from tickets.models import ReplyLink, Reporter, Ticket
from tickets.models.replies import link_reply
from tickets.site.links import reporter_link
from tickets.site.people import direct_chat
from tickets.site.wording import spoken_by

logger = logging.getLogger(__name__)


def send_link_directly(*, ticket: Ticket, member: Member) -> None:
    """With their first confirmation, so call it before that is written."""
    group, bot = member.conversation, member.conversation.bot
    if group.is_direct or group.is_pasted or group.mode == Conversation.Mode.SHADOW:
        return
    chat = direct_chat(bot, member.external_id)
    if not (chat or _may_open_a_chat(member)):
        return
    if ticket.reply_links.filter(kind=ReplyLink.Kind.CONFIRMATION, reply__message__member=member).exists():
        return
    if chat:
        reply = say(conversation=chat, text=_words(ticket), subject=subjects.about(ticket.pk, "link"))
        link_reply(reply, ticket.pk, ReplyLink.Kind.NOTICE)
    elif reporter := ticket.reporters.filter(member=member).first():
        settled = timezone.now() + timedelta(seconds=bot.settle_seconds)
        schedule(lane_key("link", reporter.pk), Due(platform_of(bot).queue, settled))


def _may_open_a_chat(member: Member) -> bool:
    """Not one that is or would be in shadow mode, where their answer would get none."""
    bot, sender = member.conversation.bot, member.external_id
    return (
        bot.new_conversations != Conversation.Mode.SHADOW
        and bool(re.fullmatch(platform_of(bot).writes_first_to, sender))
        and not bot.conversations.filter(is_direct=True, members__external_id=sender).exists()
    )


def _words(ticket: Ticket) -> str:
    return f"{named([ticket], private=True)}\n{wording.follow_it(reporter_link(ticket))}"


class LinkWorker(Worker):
    """The lane's number is a reporter's. The group has the link too, so it gets one try and no alert."""

    def run(self) -> None:
        try:
            if reporter := Reporter.objects.filter(pk=self.lease.number).first():
                self._send(reporter.ticket, reporter.member)
        except DeliveryError as error:
            logger.warning("reporter %s got no direct link: %s", self.lease.number, type(error).__name__)
        finally:
            self.recover()

    def _send(self, ticket: Ticket, member: Member) -> None:
        if ticket.is_pending and ticket.conversation_id == member.conversation_id:  # not withdrawn or merged
            platform = platform_of(member.conversation.bot)
            with spoken_by(platform.bot, member.reply_language):
                text = _words(ticket)
            close_old_connections()
            platform.write_to(member.external_id, text)

    @outlasts_the_database
    @transaction.atomic
    def recover(self) -> None:
        self.lease.release(None)
