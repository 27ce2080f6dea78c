"""A conversation with a desk that has no database."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

from tickets.intake.evaluation import START
from tickets.intake.reader import BuiltinReader
from tickets.intake.reading import Message, Speaker
from tickets.intake.rules.state import Settings, TicketStatus
from tickets.intake.simulation import MemoryDesk


class Chat(MemoryDesk):
    def __init__(self, *texts, site=None, **settings):
        super().__init__(BuiltinReader(site), Settings(**settings))
        self.now = START
        self._ids = count()
        for text in texts:
            self.say(text)

    def say(self, text="", *, by="a", name="", photos=(), quoting=None, at_sign=(), to_desk=False, **later):
        self.now += timedelta(**later or {"seconds": 1})
        speaker = Speaker.STAFF if by == "staff" else Speaker.RESIDENT
        self.last = Message(
            *(f"m{next(self._ids)}", by, self.now, text, name, photos),
            addressees=at_sign,
            speaker=speaker,
            quoted=quoting,
            to_desk=to_desk,
        )
        return self.receive(self.last).outcome

    def notice_of(self, ticket):
        """A post of the bot, to quote."""
        return Message("notice", "desk", self.now, "Resolved", speaker=Speaker.DESK, tickets=(ticket.key,))

    def set_status(self, status, ticket=None):
        ticket = replace(ticket or self.only, status=TicketStatus(status))
        self.save(ticket)
        return ticket

    @property
    def reasons(self):
        return [flag.reason for flag in self.flags.values()]

    @property
    def news(self):
        return [mark.news for mark in self.marks]

    @property
    def live(self):
        return [ticket for ticket in self.tickets.values() if ticket.is_open]

    @property
    def only(self):
        (ticket,) = self.live
        return ticket

    @property
    def places(self):
        return [ticket.fault.place.text for ticket in self.live]
