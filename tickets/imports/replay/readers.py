"""Reading is most of a replay's work and needs no state, so a long chat is read on several cores."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.reading import Message, Reading
from tickets.intake.rules.state import State

WORTH_SHARING = 5000  # messages: a process takes a second or two to start
MOST_PROCESSES = 4
BATCH = 250
REMEMBERED = 20_000


@contextmanager
def read_all(messages: list[Message], words: SiteWords) -> Iterator[Iterator[Reading]]:
    """Their readings in order, each as soon as it is ready."""
    processes = min(os.cpu_count() or 1, MOST_PROCESSES)
    batches = (messages[start : start + BATCH] for start in range(0, len(messages), BATCH))
    if processes == 1 or len(messages) < WORTH_SHARING:
        reader = RememberingReader(words)
        yield (each for batch in batches for each in reader.read(State(), batch))
    else:
        with multiprocessing.get_context("spawn").Pool(processes, _start, [words]) as pool:
            yield (each for batch in pool.imap(_read, batches) for each in batch)


class RememberingReader(BuiltinReader):
    """A group repeats itself."""

    def __init__(self, site: SiteWords) -> None:
        super().__init__(site)
        self._known: dict[tuple[str, bool], Reading] = {}

    def _read(self, message: Message) -> Reading:
        if message.addressees or message.quoted:
            return super()._read(message)
        key = message.text, bool(message.photos)
        if known := self._known.get(key):
            return replace(known, messages=(message,), nickname_place=self.nickname_place(message.name))
        if len(self._known) >= REMEMBERED:
            self._known.clear()
        return self._known.setdefault(key, super()._read(message))


_reader: RememberingReader  # of a process in the pool


def _start(words: SiteWords) -> None:
    global _reader
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the pool
    _reader = RememberingReader(words)


def _read(messages: list[Message]) -> list[Reading]:
    return _reader.read(State(), messages)
