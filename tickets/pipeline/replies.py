"""What intake says, when, and where."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import Q

from bots.conversations import open_topic
from bots.inbox.handlers import Batch
from bots.models import ReplyMode, Topic
from bots.outbox.reactions import react
from bots.outbox.replies import is_unsent, withdraw
from bots.platforms.base import platform_of
from tickets.actions import subjects, wording
from tickets.actions.direct_links import send_link_directly
from tickets.actions.incident_members import planned_outage_for
from tickets.intake.reading import FOREIGN
from tickets.intake.rules import state
from tickets.intake.rules.actions import Manner, Reply, Say
from tickets.intake.rules.places import lacks_place
from tickets.models import MessageContext, ReplyLink, Reporter, Ticket
from tickets.models.replies import link_reply, note_retelling
from tickets.site.links import reporter_link
from tickets.site.settings import Site
from tickets.site.wording import spoken_by

CROWD = 3  # with this many reporters of one trouble in a group, the bot says so once and then keeps quiet


class Voice:
    """Answers one batch. `saved` holds the tickets that it changed, by key."""

    def __init__(self, batch: Batch, saved: Mapping[str, Ticket]) -> None:
        self.batch = batch
        self.saved = saved
        self.member = batch.last.member
        self.site = Site.of(batch.conversation)
        self.private = batch.conversation.is_direct
        self.held: dict[str, datetime] = {}  # confirmations that wait for the agent, by their ticket's key

    def tell(self, says: Iterable[Say]) -> None:
        for say in says:
            numbered = replace(say, tickets=tuple(map(self._numbered, say.tickets)))
            if say.manner is Manner.POST or self._rewords(numbered):
                with spoken_by(self.site.bot, self.member.reply_language):
                    self._tell(numbered)
            elif say.manner is Manner.REACTION:
                react(message=self.batch.last)

    def _rewords(self, say: Say) -> bool:
        """Whether a confirmation that has not gone out must say something else now."""
        waiting = [subjects.confirmation(self.member, ticket.number) for ticket in say.tickets]
        conversation = self.batch.conversation
        return say.reply is Reply.UPDATED and any(
            is_unsent(conversation=conversation, subject=each) for each in waiting
        )

    def send(self, text: str, *, confirms: int | None = None, **options: Any) -> bool:
        """Every reply of intake leaves through here. False if it is only kept on record."""
        reply = self.batch.say(text, topic=self.topic, **options)
        if confirms:
            link_reply(reply, confirms, ReplyLink.Kind.CONFIRMATION)
        return reply.state != reply.State.WITHHELD

    @cached_property
    def topic(self) -> Topic | None:
        """Where the sender wrote or, if the bot answers in threads, the one thread under their report."""
        last = self.batch.last
        if last.topic or self.private or self.site.bot.reply_mode != ReplyMode.TOPIC:
            return last.topic
        report = Q(reports__ticket__in=self.saved.values()) | Q(contexts__member=self.member)
        messages = self.member.messages.filter(
            report, sent_at__gte=last.sent_at - self.site.settings.lifetime
        )
        earlier = Topic.objects.filter(replies__message__in=messages)
        return earlier.order_by("id").last() or open_topic(conversation=self.batch.conversation)

    def _numbered(self, ticket: state.Ticket) -> state.Ticket:
        return ticket if ticket.number else replace(ticket, number=self.saved[ticket.key].pk)

    def _tell(self, say: Say) -> None:
        if say.reply is Reply.ASK_WHICH or (say.reply in (Reply.SAFETY, Reply.STATUS) and say.tickets[1:]):
            note_retelling(self.batch.last, (ticket.number for ticket in say.tickets))
        match say.reply:
            case Reply.SAFETY:
                languages = (
                    (self.site.bot.language, "en")
                    if say.language == FOREIGN
                    else (self.member.reply_language,)
                )
                text = "\n\n".join(self._safety(say, language) for language in dict.fromkeys(languages))
                self.send(self._with_link(text, say.tickets[0]), confirms=say.tickets[0].number, urgent=True)
            case Reply.PASSED_ON:
                self.send(wording.passed_on())
            case Reply.ASK_PLACE | Reply.ASK_FAULT:
                self.send(self._question(say.reply), subject=subjects.question(self.member), settles=True)
            case Reply.STATUS:
                only = say.tickets[0].number if len(say.tickets) == 1 else None
                self.send(wording.status(say.tickets, private=self.private), confirms=only)
            case Reply.ASK_WHICH:
                self.send(
                    wording.sentences(wording.which_one(say.tickets, private=self.private), self._hint())
                )
            case _ if not say.tickets:
                self.send(wording.dropped(), subject=subjects.question(self.member), settles=True)
            case _:
                for ticket in say.tickets:
                    self._confirm(say.reply, ticket, asks=say.ask_place, queries=ticket.key == say.query)

    def _safety(self, say: Say, language: str) -> str:
        with spoken_by(self.site.bot, language):
            text = wording.safety(self.site.options, say.tickets, private=self.private)
            doubted = next((ticket for ticket in say.tickets if ticket.key == say.query), None)
            return self._asking(text) if say.ask_place else self._querying(text, doubted)

    def _question(self, reply: Reply) -> str:
        context = MessageContext.objects.filter(member=self.member).first()
        faults = context.value.faults if context and reply is Reply.ASK_PLACE else ()
        at = self.batch.last.sent_at
        if len(faults) == 1 and (outage := planned_outage_for(self.site, faults[0], at, anywhere=True)):
            return wording.sentences(wording.planned(outage), wording.if_it_is_something_else(), self._hint())
        return wording.sentences(wording.question(reply), self._hint())

    def _asking(self, text: str) -> str:
        return wording.sentences(text, wording.where_exactly(), self._hint())

    def _querying(self, text: str, ticket: state.Ticket | None) -> str:
        place = ticket.fault.place if ticket else None
        return wording.sentences(text, wording.query(place), self._hint()) if place and place.doubt else text

    def _hint(self) -> str:
        hears = (
            self.private or self.batch.conversation.is_pasted or platform_of(self.site.bot).sees_all_messages
        )
        return "" if hears else wording.mention_me()

    def _confirm(self, reply: Reply, ticket: state.Ticket, *, asks: bool, queries: bool) -> None:
        subject = subjects.confirmation(self.member, ticket.number)
        if reply is Reply.UPDATED:
            if withdraw(conversation=self.batch.conversation, subject=subject):
                # They have not heard of this ticket yet.
                reply = Reply.SAVED if ticket.reporters[0] == self.member.external_id else Reply.JOINED
                asks = queries = True
            else:
                subject = subjects.amendment(self.member, ticket.number)
        text = wording.confirmation(reply, ticket, private=self.private)
        if reply in (Reply.SAVED, Reply.JOINED) and (row := self.saved.get(ticket.key)):
            if self._is_one_of_a_crowd(row, ticket):
                return
            if row.incident and row.incident.planned:
                text = wording.sentences(wording.planned(row.incident), wording.noted_under_outage(ticket))
        text = self._asking(text) if asks and lacks_place(ticket.fault) else text
        text = self._querying(text, ticket) if queries else text
        text = self._with_link(text, ticket) if reply in (Reply.SAVED, Reply.JOINED) else text
        self.send(
            text, confirms=ticket.number, subject=subject, settles=True, held_until=self.held.get(ticket.key)
        )

    def _with_link(self, text: str, ticket: state.Ticket) -> str:
        """The page repeats what the ticket's own group was told, so no other group is given it."""
        row, here = self.saved.get(ticket.key), self.batch.conversation
        if not (settings.PUBLIC_URL_IS_GIVEN and row and row.conversation_id == here.pk) or row.is_planned:
            return text
        send_link_directly(ticket=row, member=self.member)
        return f"{text}\n{wording.follow_it(reporter_link(row))}"

    def _is_one_of_a_crowd(self, row: Ticket, ticket: state.Ticket) -> bool:
        """One outage, one voice: the third reporter hears that the desk knows, and later ones nothing."""
        conversation = self.batch.conversation
        if self.private or row.is_planned or self.batch.last.mentioned:
            return False
        if not row.incident:
            return False
        if row.incident.told.filter(pk=conversation.pk).exists():
            react(message=self.batch.last)
            return True
        # Of all groups. Asked for one group's, SQLite starts at all its members.
        reporters = Reporter.objects.filter(ticket__incident=row.incident).order_by()
        groups = reporters.values_list("member", "member__conversation")
        if len({member for member, group in groups if group == conversation.pk}) < CROWD:
            return False
        row.incident.told.add(conversation)
        note_retelling(self.batch.last, [row.pk])
        self.send(wording.desk_knows(ticket, private=self.private), settles=True)
        return True
