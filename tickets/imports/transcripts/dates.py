"""From stamps to moments. Which number is the day is settled once, by all of a file's dates together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from enum import StrEnum
from itertools import pairwise

from tickets.imports.transcripts.stamps import Stamp

YEARS = range(1800, 2200)
BUDDHIST_ERA = 543


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


@dataclass(frozen=True)
class Clock:
    """What a file does not say about its times."""

    zone: tzinfo = UTC  # of times that name no offset
    order: Order | None = None  # None: as the dates show
    today: date = field(default_factory=date.today)  # a date without a year is the last such up to this

    def day(self, written: tuple[str, ...], order: Order) -> date | None:
        if len(written) == 2:
            written = ("", *(written[::-1] if order is Order.DMY else written))
        if len(written[0]) not in (1, 2):
            order = Order.YMD
        year, month, day = (written[order.index(letter)] for letter in "ymd")
        for number in self._years(year):
            try:
                found = date(number, int(month), int(day))
            except ValueError:
                continue
            if year or found <= self.today + timedelta(days=1):
                return found
        return None

    def _years(self, written: str) -> list[int]:
        if not written:
            return [self.today.year, self.today.year - 1]
        year = int(written) + (2000 if len(written) == 2 else 0)
        return [each for each in (year, year - BUDDHIST_ERA) if each in YEARS]

    def moment(self, stamp: Stamp, order: Order, after: datetime | None = None) -> datetime | None:
        """In UTC. In the hour that the clocks repeat, `after` (the message before) tells which is meant."""
        if not (day := self.day(stamp.date, order)):
            return None
        local = datetime.combine(day, stamp.time, stamp.time.tzinfo or self.zone)
        first, second = local.astimezone(UTC), local.replace(fold=1).astimezone(UTC)
        return second if after and first < after <= second else first

    def settle(self, stamps: Sequence[Stamp]) -> tuple[Order, Stamp | None]:
        """The dates' order and, if it is a guess, a stamp that could be read another way.

        Of the orders that can read the most dates, the guess is the one that moves through them in the
        smallest steps: a chat goes on from day to day, not from month to month.
        """
        if self.order:
            return self.order, None
        counts = Counter(stamp.date for stamp in stamps)
        days = {order: {written: self.day(written, order) for written in counts} for order in Order}
        unread = {order: sum(counts[key] for key, day in days[order].items() if not day) for order in Order}
        possible = [order for order in Order if unread[order] == min(unread.values())]
        best = min(possible, key=lambda order: self._distance([day for day in days[order].values() if day]))
        # Any "20/03/22" could have its year first. That is too rare to be worth a warning.
        rivals = [order for order in possible if order not in (best, Order.YMD)]
        doubts = (each for each in stamps for o in rivals if days[o][each.date] != days[best][each.date])
        return best, next(doubts, None)

    def _distance(self, days: list[date]) -> tuple[bool, int]:
        is_future = any(day.year > self.today.year + 1 for day in days)
        return is_future, sum(abs((later - earlier).days) for earlier, later in pairwise(days))
