"""Numbered reports over REST and numbered lines in QQ groups, with a record of what was acknowledged."""

import base64
import itertools
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import httpx

from tests.support.pipeline import eventually, picture

TROUBLES = ["灯坏了", "马桶堵了", "门锁坏了", "空调坏了"]
LINE = re.compile(r"line\d+")
SENDERS_AT_ONCE = 4
PATIENCE_SECONDS = 300


@dataclass
class Report:
    """A fault, a place and a correction. In any other order they make another ticket, or none."""

    number: int
    bot: str = "desk"
    conversation: str = "g0"
    fault: str = TROUBLES[0]
    photos: int = 0
    ids: list[set[int]] = field(default_factory=list)  # for each message, what its deliveries were told

    @property
    def sender(self):
        return f"s{self.number}"

    @property
    def flat(self):
        floor, door = divmod(self.number // 40, 9)
        return f"{floor + 1}0{door + 1}"

    @property
    def place(self):
        return f"{self.number % 40 + 1}-{self.flat}"

    @property
    def texts(self):
        return [self.fault, f"在{self.number % 40 + 41}-{self.flat}", f"不对，是{self.place}"]


class Traffic:
    def __init__(self, stage, seed):
        self.site, self.qq, self.seed = stage.site, stage.qq, seed
        self.reports = []
        self.lines = {self.qq.new_group(): [] for _ in range(2)}
        self.refusals = []  # the status of each attempt that was not acknowledged; 0 for no answer
        self._unhandled = set()
        self._numbers = itertools.count()
        self._patience = PATIENCE_SECONDS
        self._enough = threading.Event()

    def __enter__(self):
        self.talk_until_answered()  # QQ's history is fetched only for groups that the site knows
        self._threads = ThreadPoolExecutor(SENDERS_AT_ONCE + 1)
        self._jobs = [self._threads.submit(job) for job in [self._talk, *[self._report] * SENDERS_AT_ONCE]]
        return self

    def __exit__(self, error, *_):
        self._patience = 0 if error else self._patience
        self._enough.set()
        self._threads.shutdown()
        for job in [] if error else self._jobs:
            job.result()

    def wait_until_handled(self, *, and_a_new_one=True):
        """Every message that has been acknowledged so far."""
        if and_a_new_one:
            self._deliver("desk", {"conversation": "probe", "sender": "probe", "text": "早上好"})
        for id in sorted(self._unhandled):
            self._until(lambda: self.site.api.get(f"messages/{id}/?wait=5"), 200, 404)  # noqa: B023
            self._unhandled.discard(id)

    def talk_until_answered(self):
        """A line may go unanswered while the provider is paused, but not for ever."""
        for group, lines in self.lines.items():

            def is_answered(group=group, lines=lines, earlier=len(lines)):  # noqa: B008
                self._say(group)
                time.sleep(1 + (len(lines) - earlier) / 4)
                return any(post.text in lines[earlier:] for post in self.qq.posts_in(group))

            eventually(is_answered, seconds=PATIENCE_SECONDS)

    def _talk(self):
        """Slowly while nobody answers, so that a gap stays within the history that QQ gives."""
        for group in itertools.cycle(self.lines):
            is_answered = self.qq.posts_in(group)[-1].text in self.lines[group][-5:]
            if self._enough.wait(0.4 if is_answered else 3):
                return
            self._say(group)

    def _say(self, group):
        self.lines[group].append(line := f"line{len(self.lines[group])}")
        self.qq.say(group, line, mention=True)

    def _report(self):
        while not self._enough.is_set():
            number = next(self._numbers)
            dice = random.Random(f"{self.seed}:{number}")
            bot, group = dice.choice(["desk", "reader"]), f"g{dice.randrange(3)}"
            report = Report(number, bot, group, dice.choice(TROUBLES), photos=int(dice.random() < 0.25))
            self.reports.append(report)
            for part, text in enumerate(report.texts):
                body = {"conversation": group, "sender": report.sender, "message_id": f"{number}.{part}"}
                if part == 0 and report.photos:
                    body["imageUrl"] = f"data:image/png;base64,{base64.b64encode(picture(number)).decode()}"
                deliveries = dice.choice([1, 1, 1, 2])
                report.ids.append({self._deliver(bot, {**body, "text": text}) for _ in range(deliveries)})
                time.sleep(dice.choice([0, 0, 0.3, 0.9]))
            with suppress(httpx.TransportError):  # so that a slow machine is not buried
                self.site.api.get(f"messages/{min(report.ids[-1])}/?wait=5")

    def _deliver(self, bot, body):
        """As a careful client does: again under the same id, until it is acknowledged."""
        answer = self._until(lambda: self.site.api.post(f"bots/{bot}/messages/", json=body), 200, 202)
        self._unhandled.add(id := answer.json()["id"])
        return id

    def _until(self, request, *statuses):
        started = time.monotonic()
        while time.monotonic() - started < self._patience:
            try:
                answer = request()
            except httpx.TransportError:
                self.refusals.append(0)
            else:
                if answer.status_code in statuses:
                    return answer
                if answer.is_error:
                    self.refusals.append(answer.status_code)
            time.sleep(0.2)
        raise TimeoutError(f"the site did not go on within {PATIENCE_SECONDS} s")
