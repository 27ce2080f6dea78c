"""Handlers that the tests plug in by dotted path, as a third party would."""

from django.db import OperationalError, connection

from bots.inbox.handlers import Handler, NotYet, Outcome
from bots.models import Status


class Echo(Handler):
    """Answers each batch with its texts. Some texts make it misbehave."""

    during_read = None  # set by a test: called with the batch

    def read(self, batch):
        if Echo.during_read:
            Echo.during_read(batch)
        return "+".join(message.text for message in batch.messages)

    def commit(self, batch, reading):
        if reading.startswith("pass"):
            return Outcome(passes_on=True)
        batch.say(reading)
        if "poison" in reading:
            raise RuntimeError("a secret that must not be shown")
        if reading == "later":
            raise NotYet(60)
        return Outcome(Status.REPLIED)


class SlowEcho(Echo):
    def waits_on_model(self, message):
        return True


class Chat(SlowEcho):
    def commit(self, batch, reading):
        batch.say(f"chat: {reading}")
        return Outcome(Status.REPLIED)


class Alarm(Echo):
    def glance(self, batch):
        if batch.last.text.startswith("fire"):
            batch.say("get out")
            if batch.last.text == "fire in the handler":
                raise RuntimeError
            if batch.last.text == "fire in the database":
                connection.connection.rollback()  # as a full disk or a restart does
                raise OperationalError
            return Outcome(Status.SAVED, {"ticket": 7})
        return None
