"""A sender floods, and then a whole group does. How long do the others wait, and when is a flood refused?"""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, takewhile
from statistics import median

import httpx
from django.conf import settings

from tests.bench.figures import Figure, rounded
from tests.bench.load import Sender
from tests.bench.sites import running_site
from tests.bench.traffic import CHAT, Traffic

PROBES, PROBES_A_SECOND = 20, 8
CROWD = 400  # senders of the busy group, each with a report
NOTICEABLE = 500  # ms


def measure(mode, options):
    with running_site(mode, bots={"web": {"platform": "web"}}) as site:
        sender, traffic = Sender(site), Traffic()
        sender.at_full_speed(traffic.mixed(100))
        site.wait_until_handled()
        calm = median(sender.at_rate(traffic.reports_only(PROBES), a_second=PROBES_A_SECOND, wait=60))

        reports = traffic.reports_only(settings.SENDER_RATE_LIMIT)
        floods = {
            "one sender floods their group": [
                {**each, "conversation": "g0", "sender": "x"} for each in reports
            ],
            "another group floods": [
                {**each, "conversation": "busy"} for each in traffic.reports_only(CROWD)
            ],
        }
        for what, flood in floods.items():
            waits = _waits_during(flood, site, traffic)
            note = f"slowest {rounded(max(waits))}; {rounded(calm)} in calm"
            yield Figure(
                f"Handling a report while {what}, median", median(waits), "ms", at_most=NOTICEABLE, note=note
            )

        for way, statuses in {"REST": _by_rest(site), "Web chat": _by_web_chat(site)}.items():
            yield _limit(way, statuses)


def _waits_during(flood, site, traffic):
    """Of other people's reports in `g0`, from when the flood begins until it has been handled."""

    def pour():
        Sender(site).at_full_speed(flood)
        site.wait_until_handled()

    def probes():
        while not pouring.done():
            yield {**traffic.reports_only(1)[0], "conversation": "g0"}

    with ThreadPoolExecutor(1) as pool:
        pouring = pool.submit(pour)
        waits = Sender(site).at_rate(probes(), a_second=2, wait=300)
        pouring.result()
    return waits


def _limit(way, statuses):
    """The limit is for a minute by the clock, and a flood may span two."""
    most = 2 * settings.SENDER_RATE_LIMIT
    taken = sum(1 for _ in takewhile(lambda status: status != 429, islice(statuses, most + 1)))
    return Figure(f"{way}, messages taken from a sender before a 429", taken, at_most=most)


def _by_rest(site):
    sender = Sender(site)
    connection = sender.connection()
    for text in cycle(CHAT):
        yield sender.post(connection, {"conversation": "g1", "sender": "y", "text": text})[0]


def _by_web_chat(site):
    room = site.python(
        "from bots.platforms.web.rooms import open_room, room_url;"
        "print(room_url(open_room(bot=Bot.objects.get(slug='web'), title='Lobby')))"
    )
    with httpx.Client(base_url=room, trust_env=False, timeout=120) as visitor:
        visitor.get("").raise_for_status()
        visitor.headers["X-CSRFToken"] = visitor.cookies[settings.CSRF_COOKIE_NAME]
        for number, text in enumerate(cycle(CHAT)):
            form = {"client_id": f"{number:08}", "nickname": "Amy", "text": text}
            status = visitor.post("messages/", data=form).status_code
            assert status in (200, 429), status
            yield status
