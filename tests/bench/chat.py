"""Replies over OneBot, as a passive bot with intake off; and the cost of a site that does nothing."""

import json
import time
from itertools import count
from statistics import median

from websockets.sync.client import connect

from tests.bench.figures import Figure
from tests.bench.sites import chat_bot, running_site
from tests.fakes.model import FakeModel, Reply

SELF_ID, TOKEN = 10001, "a-benchmarks-own-token"
GROUPS = 50
ANSWER = json.dumps(["The office opens at nine."])
SETTLING_SECONDS = 3


class Client:
    """A QQ client in whose groups somebody asks again as soon as the bot has answered."""

    def __init__(self, socket):
        self.socket = socket
        self.numbers = count(1)

    def converse(self, *, groups, turns):
        """Returns the ms that each reply took, and the replies a second."""
        began, waits = time.perf_counter(), []
        left = dict.fromkeys(range(1, groups + 1), turns)
        asked_at = {group: self._ask(group) for group in left}
        while asked_at:
            group = self._next_reply()
            waits.append((time.perf_counter() - asked_at.pop(group)) * 1000)
            left[group] -= 1
            if left[group]:
                asked_at[group] = self._ask(group)
        return waits, len(waits) / (time.perf_counter() - began)

    def _ask(self, group):
        number = next(self.numbers)
        event = {
            "post_type": "message",
            "message_type": "group",
            "time": int(time.time()),
            "self_id": SELF_ID,
            "group_id": group,
            "user_id": 20000 + number,  # one member who asked this fast would be taken for a bot
            "message_id": number,
            "message": [
                {"type": "at", "data": {"qq": str(SELF_ID)}},
                {"type": "text", "data": {"text": f" When does the office open on day {number}?"}},
            ],
        }
        asked_at = time.perf_counter()
        self.socket.send(json.dumps(event))
        return asked_at

    def _next_reply(self):
        while True:
            call = json.loads(self.socket.recv(timeout=120))
            result = {"status": "ok", "retcode": 0, "data": {"message_id": next(self.numbers)}}
            self.socket.send(json.dumps({**result, "echo": call["echo"]}))
            if call["action"] == "send_group_msg":
                assert "opens at nine" in json.dumps(call["params"]), call
                return int(call["params"]["group_id"])


def measure(mode, options):
    with FakeModel() as model:
        sections = chat_bot(model, platform="onebot", credentials={"access_token": TOKEN})
        with running_site(mode, **sections) as site:
            yield Figure("Time to start, until a first message is handled", site.seconds_to_start, "s")
            time.sleep(SETTLING_SECONDS)
            yield Figure("Idle memory", site.mebibytes(), "MiB")
            headers = {"Authorization": f"Bearer {TOKEN}", "X-Self-ID": str(SELF_ID)}
            url = f"ws://127.0.0.1:{site.port}/ws/onebot/chat/"
            with connect(url, additional_headers=headers, compression=None, proxy=None) as socket:
                yield from _replies(Client(socket), model, site, mode)


def _replies(client, model, site, mode):
    model.default = Reply(ANSWER)
    client.converse(groups=GROUPS, turns=1)
    waits, _ = client.converse(groups=1, turns=60)
    yield Figure("Chat, instant model, median reply", median(waits), "ms")
    cpu = site.cpu_seconds()
    waits, rate = client.converse(groups=GROUPS, turns=8)
    note = f"{(site.cpu_seconds() - cpu) / len(waits) * 1000:.1f} ms of CPU each"
    yield Figure(f"Chat, instant model, {GROUPS} groups", rate, "replies a second", note=note)
    model.default = Reply(ANSWER, delay=1)
    _, rate = client.converse(groups=GROUPS, turns=10)
    target = 40 if mode == "embedded" else None
    yield Figure(f"Chat, 1 s model, {GROUPS} groups", rate, "replies a second", at_least=target)
