"""A conversation with a desk that has no database."""

from datetime import timedelta
from itertools import count

from tickets.intake.evaluation import START
from tickets.intake.reader import BuiltinReader
from tickets.intake.reading import Message
from tickets.intake.rules.state import Settings
from tickets.intake.simulation import MemoryDesk


class Chat(MemoryDesk):
    def __init__(self, *texts, site=None, **settings):
        super().__init__(BuiltinReader(site), Settings(**settings))
        self.now = START
        self._ids = count()
        for text in texts:
            self.say(text)

    def say(self, text="", *, by="a", name="", photos=(), **later):
        self.now += timedelta(**later or {"seconds": 1})
        return self.receive(Message(f"m{next(self._ids)}", by, self.now, text, name, photos)).outcome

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
