"""The working copy on which the rules act for one reading. Its changes become the decision."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from tickets.intake.reading import Act, Certainty, Fault, Intent, Reading, Speaker
from tickets.intake.rules.actions import Action, Decision, Keep, Mark, News, Outcome, Reply, Save, Say, Settle
from tickets.intake.rules.audiences import manner_of
from tickets.intake.rules.expiry import expire
from tickets.intake.rules.links import Link
from tickets.intake.rules.places import lacks_place
from tickets.intake.rules.state import (
    IN_MIND,
    Audience,
    Context,
    Flag,
    Reason,
    Report,
    State,
    Ticket,
    TicketStatus,
)

Item = TypeVar("Item")

OFFER = re.compile(r"[?？吗]|要不要|帮你|\b(?:want|need|shall i|i can|ive got|i've got)\b", re.IGNORECASE)

# A message that causes several replies takes the outcome of the first in this order.
OUTCOMES = {
    Reply.SAFETY: Outcome.SAVED,
    Reply.SAVED: Outcome.SAVED,
    Reply.ASK_PLACE: Outcome.NEED_MORE_INFO,
    Reply.ASK_FAULT: Outcome.NEED_MORE_INFO,
    Reply.CANCELLED: Outcome.CANCELLED,
    Reply.DETACHED: Outcome.CANCELLED,
    Reply.JOINED: Outcome.UPDATED,
    Reply.REOPENED: Outcome.UPDATED,
    Reply.UPDATED: Outcome.UPDATED,
    Reply.ASK_WHICH: Outcome.REPLIED,
    Reply.STATUS: Outcome.REPLIED,
    Reply.PASSED_ON: Outcome.REPLIED,
}
MISSING = {Reply.ASK_PLACE: "location", Reply.ASK_FAULT: "description"}
ADDITIONS = (Reply.JOINED, Reply.UPDATED)
QUERYING = (Reply.SAFETY, Reply.SAVED, Reply.UPDATED)


def union(*groups: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


class Turn:
    def __init__(self, state: State, reading: Reading, link: Link) -> None:
        self.state = state
        self.link = link
        self.reading = reading
        self.tickets = {ticket.key: ticket for ticket in state.tickets}
        expiry = expire(state.context, reading.at, state.settings) if state.context else ()
        expired = {each.ticket.key: each.ticket for each in expiry if isinstance(each, Save)}
        self.tickets |= expired
        self.context = (None if expiry else state.context) or Context(reading.sender, reading.at)
        self.language = reading.language or self._earlier_language()
        self.held = False
        self.doubted: Reason | None = None
        self.doubted_ticket: Ticket | None = None
        self._more: list[Action] = []
        self._photos = reading.photos
        self._saved = dict.fromkeys(expired)
        self._replies: dict[Reply, dict[str, None]] = {}
        self._unsaid: set[Reply] = set()

    def _earlier_language(self) -> str:
        known = [self.context.language, *(self.report_on(ticket).language for ticket in self.own())]
        return next(filter(None, known), self.state.settings.language)

    def report_on(self, ticket: Ticket) -> Report:
        return ticket.report_of(self.reading.sender) or Report(self.reading.sender, self.reading.at)

    def own(self) -> list[Ticket]:
        """The sender's tickets, the one they last spoke of first.

        An emergency ticket may be newer than this message, which waited in the queue meanwhile.
        """
        tickets = [
            ticket
            for ticket in self.tickets.values()
            if ticket.report_of(self.reading.sender)
            and ticket.status is not TicketStatus.MERGED
            and (ticket.opened_at <= self.reading.at or not ticket.fault.emergency)
        ]
        tickets.sort(key=lambda ticket: (self.report_on(ticket).at, ticket.opened_at, ticket.key))
        return tickets[::-1]

    def amendable(self) -> list[Ticket]:
        settings = self.state.settings
        grace = settings.patience if self.reading.act is Act.CORRECT else timedelta()
        since = self.reading.at - max(settings.lifetime, grace)
        return [ticket for ticket in self.own() if ticket.is_pending and self.report_on(ticket).at > since]

    def is_fresh(self, ticket: Ticket) -> bool:
        return self.reading.at - self.report_on(ticket).at < IN_MIND

    def waiting(self) -> list[Fault]:
        """The context's faults that are more than guesses."""
        return [fault for fault in self.context.faults if fault.certainty > Certainty.GUESS]

    @property
    def is_one_to_one(self) -> bool:
        return self.state.settings.audience is Audience.DIRECT or self.reading.to_desk

    def follows_own_line(self) -> bool:
        return all(last.sender == self.reading.sender for last in self.state.recent[-1:])

    def answers_a_neighbour(self) -> bool:
        """Whether it may, with no quote to show it: a neighbour has just asked or offered something."""
        last = self.state.recent[-1] if self.state.recent else None
        if not last or last.speaker is not Speaker.RESIDENT or last.sender == self.reading.sender:
            return False
        is_on_a_ticket = any(last.id in ticket.messages for ticket in self.state.tickets)
        return not (self.link.sure_of or is_on_a_ticket) or OFFER.search(last.text) is not None

    def quotes(self, ticket: Ticket) -> bool:
        return any(each.quoted and ticket.key in each.quoted.tickets for each in self.reading.messages)

    def take_photos(self) -> tuple[str, ...]:
        """The reading's photos, for the first who asks: each photo goes to one ticket."""
        photos, self._photos = self._photos, ()
        return photos

    def new_key(self) -> str:
        keys = (f"{self.reading.message_ids[-1]}.{index}" for index in range(len(self.tickets) + 1))
        return next(key for key in keys if key not in self.tickets)

    def keep(self, context: Context) -> None:
        """Make this the context, with the reading's messages and photos in it."""
        self.context = replace(
            context,
            at=self.reading.at,
            language=self.language,
            reader=self.reading.reader,
            messages=union(context.messages, self.reading.message_ids),
            photos=union(context.photos, self.take_photos()),
        )

    def close_context(self) -> None:
        self.context = Context(self.reading.sender, self.reading.at)

    def signed(self, ticket: Ticket, messages: tuple[str, ...] = (), photos: tuple[str, ...] = ()) -> Ticket:
        """The ticket with the sender among its reporters, and with this reading in their report."""
        old = self.report_on(ticket)
        new = Report(
            old.sender,
            max(old.at, self.reading.at),
            self.language,
            union(old.messages, messages, self.reading.message_ids),
            union(old.photos, photos),
        )
        reports = {report.sender: report for report in (*ticket.reports, new)}
        return replace(ticket, reports=tuple(reports.values()))

    def witnessed(self, ticket: Ticket) -> Ticket:
        """The ticket with this reading on it, from somebody who is no reporter."""
        said = Report(self.reading.sender, self.reading.at, messages=self.reading.message_ids)
        return replace(ticket, witnesses=(*ticket.witnesses, said))

    def add(self, *actions: Action) -> None:
        self._more += actions

    def mark(self, ticket: Ticket, news: News) -> None:
        self.add(Mark(ticket.key, news))

    def settle(self, flag: Flag) -> None:
        """This message shows what that one was. A possible danger stays flagged until it is an alarm."""
        if flag.reason is not Reason.DANGER or self.reading.is_emergency:
            self.add(Settle((flag.message,)))

    def doubt(self, reason: Reason, ticket: Ticket | None) -> None:
        """Flag the message, if there is a ticket that it may be about."""
        if ticket:
            self.doubted, self.doubted_ticket = reason, ticket

    def saved(self) -> list[Ticket]:
        return [self.tickets[key] for key in self._saved]

    def touched(self) -> list[Ticket]:
        marked = tuple(each.ticket for each in self._more if isinstance(each, Mark))
        return [self.tickets[key] for key in union(*map(tuple, self._replies.values()), marked)]

    @property
    def has_acted(self) -> bool:
        return bool(self._replies or self._more)

    def save(self, ticket: Ticket, reply: Reply | None = None) -> None:
        self.tickets[ticket.key] = replace(ticket, fault=self.state.settings.placed(ticket.fault))
        self._saved[ticket.key] = None
        if reply:
            self.say(reply, ticket)

    def say(self, reply: Reply, *tickets: Ticket, aloud: bool = True) -> None:
        """Answer so. What is not said aloud still sets the outcome."""
        self._replies.setdefault(reply, {}).update(dict.fromkeys(ticket.key for ticket in tickets))
        if not aloud:
            self._unsaid.add(reply)

    def decision(self) -> Decision:
        replies = [reply for reply in OUTCOMES if reply in self._replies]
        for reply in ADDITIONS:  # one confirmation a ticket
            for key in (*self._replies.get(Reply.SAVED, ()), *self._replies.get(Reply.SAFETY, ())):
                self._replies.get(reply, {}).pop(key, None)
        says = [self._say(each) for each in replies if self._replies[each] or each not in ADDITIONS]
        actions: list[Action] = [*(Save(self.tickets[key]) for key in self._saved), *self._more]
        kept = self.context if self.context.messages else None
        if kept != self.state.context:
            actions.append(Keep(kept))
        actions += [say for say in says if say.reply not in self._unsaid]

        touched = [ticket for say in says for ticket in say.tickets] or self.touched()
        faults = [*(ticket.fault for ticket in touched), *self.waiting()]
        missing = [MISSING[reply] for reply in replies if reply in MISSING]
        missing += ["location" for say in says if say.ask_place or say.query]
        quiet = Outcome.UPDATED if touched else Outcome.HELD if self.held else Outcome.IGNORED
        return Decision(
            outcome=OUTCOMES[replies[0]] if replies else quiet,
            actions=tuple(actions),
            intent=(faults[0].intent if faults else Intent.REPAIR) if faults or missing else Intent.NOISE,
            missing=union(tuple(missing)),
            ticket=touched[0].key if touched else None,
        )

    def _say(self, reply: Reply) -> Say:
        tickets = tuple(self.tickets[key] for key in self._replies[reply])
        unplaced = [ticket.fault for ticket in tickets if lacks_place(ticket.fault)]
        asks = reply in (Reply.SAVED, Reply.SAFETY) or any(fault.emergency for fault in unplaced)
        ended = reply in (Reply.CANCELLED, Reply.DETACHED)
        doubted = [ticket.key for ticket in tickets if reply in QUERYING and self._is_to_query(ticket)]
        query = doubted[-1] if doubted else ""
        say = Say(reply, self.language, tickets, bool(unplaced) and asks and not ended, query)
        return replace(say, manner=manner_of(say, self.state, self.reading))

    def _is_to_query(self, ticket: Ticket) -> bool:
        """A doubtful place is queried once. Whatever the answer, it is then left to staff."""
        place = ticket.fault.place
        if not (place and place.doubt) or ticket.fault.intent is Intent.INQUIRY:
            return False
        return not any(
            old.fault.place.doubt and (old.key == ticket.key or old.fault.place.parts == place.parts)
            for old in self.state.tickets
            if old.fault.place and old.is_open and old.report_of(self.reading.sender)
        )
