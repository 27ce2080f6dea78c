"""Some weeks of a desk's work: residents report, a dispatcher reviews, and the crew answers in its group."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from bots.conversations import set_mode
from bots.inbox.arrival import accept
from bots.inbox.incoming import Incoming, IncomingFile
from bots.models import Conversation
from config.demo.clock import Timeline, do_what_is_due
from config.demo.pictures import draw
from tickets.actions import transitions
from tickets.actions.actors import Actor
from tickets.actions.edits import edit_ticket
from tickets.models import DispatchSettings, Ticket, TicketEvent

DAYS = 29
LIVE_DAYS = 4
REPORTS_A_DAY = (0, 0, 1, 1, 1, 2)


def play(room: Conversation, name: str, text: str, photo: str = "") -> int | None:
    """Returns the number of the ticket that the message touched."""
    files = [IncomingFile(data=draw(photo, seed=len(text)))] if photo else []
    incoming = Incoming(conversation=room.external_id, sender=name, sender_name=name, text=text, files=files)
    message = accept(bot=room.bot, incoming=incoming)
    do_what_is_due()
    message.refresh_from_db(fields=["outcome"])
    number: int | None = message.outcome.get("ticket")
    return number


@dataclass
class Past:
    timeline: Timeline
    room: Conversation
    crew_room: Conversation
    script: dict[str, Any]

    def __post_init__(self) -> None:
        self.chance = random.Random(self.room.bot.slug)
        self.dispatcher = Actor(TicketEvent.Via.ADMIN, self.script["dispatcher"])

    def plan(self) -> None:
        today = timezone.localtime(self.timeline.end).replace(hour=0, minute=0)
        self._start_trial()
        self.timeline.at(today - timedelta(days=LIVE_DAYS), self._go_live)
        for days_ago in range(DAYS, 0, -1):
            for hour in self.chance.sample(range(7, 20, 2), self.chance.choice(REPORTS_A_DAY)):
                self.timeline.at(today + timedelta(-days_ago, hours=hour + self.chance.random()), self.report)
        self.timeline.at(
            today - timedelta(days=LIVE_DAYS, hours=-self.chance.uniform(8, 11)),
            partial(self.report, waits_for_parts=True),
        )

    def _start_trial(self) -> None:
        """As a real site begins: the bot only listens, and nothing goes to the crew."""
        self.options = DispatchSettings.of(self.room.bot_id)
        DispatchSettings.objects.filter(pk=self.options.pk).update(target=None)
        set_mode(conversation=self.room, mode=Conversation.Mode.SHADOW)

    def _go_live(self) -> None:
        self.options.save(update_fields=["target"])
        set_mode(conversation=self.room, mode=Conversation.Mode.LIVE)

    def report(self, *, waits_for_parts: bool = False) -> None:
        name, home = self.chance.choice(list(self.script["residents"].items()))
        text = self.chance.choice(self.script["reports"][:1] if waits_for_parts else self.script["reports"])
        if number := play(self.room, name, text.format(home=home, building=re.split("-| flat", home)[0])):
            self._later(self.chance.uniform(0.05, 0.9), partial(self.review, number, waits_for_parts))

    def review(self, number: int, waits_for_parts: bool) -> None:
        ticket, luck = Ticket.objects.get(pk=number), self.chance.random()
        if ticket.status != Ticket.Status.DRAFT:
            return
        if luck < 0.15 and ticket.at_home:
            place = ticket.location + self.script["inner_room"]
            edit_ticket(ticket=ticket, actor=self.dispatcher, location=place)
        elif luck < 0.3 and ticket.category == "electrical":
            edit_ticket(ticket=ticket, actor=self.dispatcher, category="safety")
        if luck > 0.96 and not waits_for_parts:
            transitions.reject(ticket=ticket, actor=self.dispatcher, reason=self.script["rejection"])
            return
        transitions.approve(ticket=ticket, actor=self.dispatcher)
        finish: Callable[[], object] = partial(self._close_by_hand, ticket)
        if self.room.mode == Conversation.Mode.LIVE:
            do_what_is_due()
            self._later(0.001, do_what_is_due)  # the order looks whether the group has got it
            finish = partial(play, self.crew_room, self.chance.choice(self.script["crew"]), f"/done {number}")
        if not waits_for_parts:
            self._later(self.chance.uniform(1, 30), finish)

    def _close_by_hand(self, ticket: Ticket) -> None:
        transitions.resolve(ticket=ticket, actor=self.dispatcher, tell=False)

    def _later(self, hours: float, step: Callable[[], object]) -> None:
        self.timeline.at(self.timeline.now + timedelta(hours=hours), step)
